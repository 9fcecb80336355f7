# Completes `kubectl-ready` in fish.

function __kubectl_ready_complete
    set -l words (commandline -opc)
    set -e words[1]
    set -l partial (commandline -ct)
    set -l lines (command kubectl-ready __complete $words "$partial" 2>/dev/null)
    set -q lines[1]; or return

    # A candidate stands for what follows `--flag=`. Fish itself adds no space after a slash.
    set -l flag (string match -r -- '^-[^=]*=' "$partial")
    if test "$lines[-1]" = :0
        set lines (__fish_complete_path (string replace -r -- '^-[^=]*=' '' "$partial") '')
    else
        set -e lines[-1]
    end
    for line in $lines
        printf '%s%s\n' "$flag" $line
    end
end

complete -c kubectl-ready -e
complete -c kubectl-ready -f -a '(__kubectl_ready_complete)'
