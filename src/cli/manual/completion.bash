# Bash completion for hilo.
#
# The build writes _hilo_values from the program's own tables. For COMMAND OPTION it prints the
# option's choices, :file or :other, and nothing for a flag. It also knows COMMAND :options,
# COMMAND :operand and hilo :commands.

# @TABLES@

# Prints the command, if it comes before the cursor.
_hilo_find_command() {
    local word commands
    commands=" $(_hilo_values hilo :commands) "
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $commands == *" $word "* ]]; then
            echo "$word"
            return
        fi
    done
}

# _hilo_candidates PREVIOUS CURRENT: prints words, :file or :other.
_hilo_candidates() {
    local command values
    command=$(_hilo_find_command)
    values=$(_hilo_values "$command" "$1")
    if [[ $values ]]; then
        echo "$values"
    elif [[ $2 == -* && $command ]]; then
        _hilo_values "$command" :options
    elif [[ $2 == -* ]]; then
        echo --help --version
    elif [[ -z $command || $1 == help ]]; then
        _hilo_values hilo :commands
    else
        _hilo_values "$command" :operand
    fi
}

_hilo() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} candidates
    # Bash splits --option=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    candidates=$(_hilo_candidates "$previous" "$current")
    COMPREPLY=()
    case $candidates in
    :file)
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$current")
        ;;
    :other) ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$current") ;;
    esac
}

complete -F _hilo hilo
