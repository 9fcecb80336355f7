# shellcheck shell=bash
# Completes `kubectl-ready` in bash. It does not need the bash-completion package.

_kubectl_ready() {
    # Bash splits words at = and : too, so pieces with no space between them are joined again.
    local rest=${COMP_LINE:0:COMP_POINT} words=() index piece spaces
    for ((index = 0; index <= COMP_CWORD; index++)); do
        spaces=${rest%%[![:space:]]*}
        rest=${rest:${#spaces}}
        piece=${rest:0:${#COMP_WORDS[index]}}
        rest=${rest:${#piece}}
        if [[ $index == 0 || -n $spaces ]]; then
            words+=("")
        fi
        words[${#words[@]} - 1]+=${piece//[\"\'\\]/}
    done

    # A candidate stands for what follows `--flag=`, whereas bash replaces only the last piece, $2.
    local partial=${words[${#words[@]} - 1]} line directive=4
    if [[ $partial == -*=* ]]; then
        partial=${partial#*=}
    fi
    local kept=${partial%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r line _; do
        if [[ $line == :* ]]; then
            directive=${line#:}
        else
            COMPREPLY+=("${line#"$kept"}")
        fi
    done < <(command kubectl-ready __complete "${words[@]:1}" 2>/dev/null)

    if ((directive & 2)); then
        compopt -o nospace 2>/dev/null
    fi
    if ((directive & 4)); then
        compopt +o default 2>/dev/null
    fi
    return 0
}

complete -o default -F _kubectl_ready kubectl-ready
