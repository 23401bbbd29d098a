#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>

namespace test {

struct Answer {
  std::string text;
  bool then_stall = false;  ///< Until the client hangs up.
};

inline Answer found(const std::string& body) {
  return {"HTTP/1.0 200 OK\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body};
}

inline Answer moved_to(const std::string& url) {
  return {"HTTP/1.0 302 Found\r\nLocation: " + url + "\r\n\r\n"};
}

/// A web server on a free loopback port, for one client at a time.
class Server {
 public:
  Server() {
    setenv("no_proxy", "*", 1);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* any = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_, any, size) != 0 || listen(socket_, 8) != 0 || getsockname(socket_, any, &size) != 0)
      throw std::runtime_error("cannot listen on the loopback address");
    host = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  }

  ~Server() {
    shutdown(socket_, SHUT_RDWR);
    if (thread_.joinable()) thread_.join();
    close(socket_);
  }

  /// By path. Any other is not found.
  void serve(std::map<std::string, Answer> answers) {
    answers_ = std::move(answers);
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) answer(client);
    });
  }

  std::string url(const std::string& path) const { return "http://" + host + path; }

  std::string host;
  std::atomic<int> connections = 0;

 private:
  void answer(int client) {
    ++connections;
    std::string request;
    std::array<char, 1024> piece{};
    while (request.find("\r\n\r\n") == std::string::npos) {
      const ssize_t count = recv(client, piece.data(), piece.size(), 0);
      if (count <= 0) return;
      request.append(piece.data(), count);
    }
    const auto known = answers_.find(request.substr(4, request.find(' ', 4) - 4));
    const Answer answer = known != answers_.end() ? known->second : Answer{"HTTP/1.0 404 Not Found\r\n\r\n"};
    send(client, answer.text.data(), answer.text.size(), MSG_NOSIGNAL);
    if (answer.then_stall) recv(client, piece.data(), piece.size(), 0);
  }

  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::map<std::string, Answer> answers_;
  std::thread thread_;
};

}  // namespace test
