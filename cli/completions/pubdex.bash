# shellcheck shell=bash

_pubdex() {
  local commands="index search show export person verify serve info check"
  local current=$2 previous=$3 choices=
  # Bash splits --format=json at the equals sign.
  if [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  current=${current#=}
  COMPREPLY=()

  if ((COMP_CWORD == 1)); then
    choices="$commands help --help --version"
  else
    case $previous in
      -i | --index | --mapping | --citations) compopt -o default; return ;;
      --format)
        case ${COMP_WORDS[1]} in
          person) choices="text json" ;;
          verify) choices="text json jsonl" ;;
          *) choices="text json jsonl keys bibtex csl-json csv html" ;;
        esac
        ;;
      --sort)
        choices="newest oldest citations"
        [[ ${COMP_WORDS[1]} == search ]] && choices+=" relevance"
        ;;
      --facets)
        compopt -o nospace
        mapfile -t COMPREPLY < <(compgen -P "${current%"${current##*,}"}" \
          -W "author venue year type" -- "${current##*,}")
        return ;;
      --source | --jobs | --limit | --offset | --filter | --listen | --allow-origin | --public-url | --title)
        return ;;
      *)
        case ${COMP_WORDS[1]}:$current in
          help:*) choices=$commands ;;
          index:-*) choices="--source --prune --force --strict --dry-run --rebuild --mapping --citations --jobs --json" ;;
          verify:-*) choices="--format --fix --published" ;;
          index:* | verify:*) compopt -o default; return ;;
          search:-*) choices="--format --limit --offset --sort --filter --facets --prefix --exact --nearest --batch" ;;
          show:-* | person:-*) choices=--format ;;
          export:-*) choices="--format --sort --title --exact" ;;
          serve:-*) choices="--listen --allow-origin --public-url --filter" ;;
          info:-*) choices=--json ;;
        esac
        [[ $current == -* ]] && choices+=" --index --help"
        ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -F _pubdex pubdex
