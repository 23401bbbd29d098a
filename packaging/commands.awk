# Turns what `rasterbeat COMMAND --help` prints into a part of the manual page.

function roff(text) {
  gsub(/-/, "\\-", text)
  return "\\&" text
}

# From "-o,--output TEXT:{a,b}=a REQUIRED" to "-o, --output a|b (default: a) (required)".
function print_term(term,    name, value) {
  name = value = term
  sub(/ .*/, "", name)
  sub(/^[^ ]*/, "", value)
  if (name !~ /^-/) value = ""
  gsub(/,/, ", ", name)
  gsub(/TEXT:[{]|[}]/, "", value)
  gsub(/,/, "|", value)
  sub(/=[^ ]+/, " (default: &)", value)
  sub(/: =/, ": ", value)
  sub(/REQUIRED/, "(required)", value)
  print ".TP\n\\fB" roff(name) "\\fR" roff(value)
}

NR == 1 { summary = $0 }
/^Usage: / { print ".SS \"" roff(substr($0, 8)) "\"\n" roff(summary) "." }
/^  -h,--help/ { next }
/^  [^ ]/ {
  split(substr($0, 3), columns, /  +/)
  print_term(columns[1])
  if (columns[2] != "") print roff(columns[2])
}
/^   / {
  sub(/^ +/, "")
  print roff($0)
}
