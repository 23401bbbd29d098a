/** game::fold. */
export function fold(text: string): string {
  // By way of upper case, ß becomes ss.
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase().toLowerCase();
}

/** rb::url_file_name. */
export function urlFileName(url: string): string {
  try {
    return decodeURIComponent(new URL(url).pathname).replace(/^.*\//s, "");
  } catch {
    return "";
  }
}
