# shellcheck shell=bash
# Bash completion for rasterbeat. It reads the program's own --help, so it is never out of date.

_rasterbeat() {
  local program=${1/#\~/$HOME} word=$2 before=$3 commands command=play help choices=
  commands=$("$program" --help 2>/dev/null | sed -En '/^Subcommands/,$ s/^  ([a-z]+).*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxFe "${COMP_WORDS[1]}" <<<"$commands"; then command=${COMP_WORDS[1]}; fi
  help=$("$program" "$command" --help 2>/dev/null)

  # Bash splits --mode=ride into three words.
  if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ $before == -* ]]; then
    choices=$(grep -Fe " $before " <<<"$help" | sed -En 's/.*:[{](.*)[}].*/\1/p' | tr , ' ')
  fi

  if [[ -n $choices ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "${word#=}")
  elif [[ $word == -* ]]; then
    choices=$(sed -En 's/^  (-[^ ]+).*/\1/p' <<<"$help" | tr , ' ')
    if ((COMP_CWORD == 1)); then choices+=" --version"; fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word"; compgen -f -- "$word")
  fi
}

# With no reply, Bash completes file names itself.
complete -o default -o filenames -F _rasterbeat rasterbeat
