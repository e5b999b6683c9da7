# Usage errors, and the options table, manual and completion kept in step.
. "$SOURCE/tests/shell/tap"

while IFS='|' read -r arguments pattern; do
    check "taxisim $arguments" exits 2 "$pattern" taxisim $arguments
done <<'END'
-t many|a whole number
-s 1.5|a whole number
-e|needs a value
--m 3|ambiguous
szie -t 3|did you mean 'size'
--dispatch batch|needs a command
run --dispach batch|did you mean --dispatch
run --dispatch nerest|did you mean 'nearest'
run --column orgin_lat=2|did you mean 'origin_lat'
run -t 0|taxis must be at least 1
run -t 1000001|at most 1000000
run -t 5,6|sweep compares
run -t 5 --fleet x|together
run --speed 20|with its unit
run --patience -1|at least 0
run --from noon|a time on the trips' clock
run x.csv --rate 5|built-in city
size -t 5|does not apply to size
size --share 90|did you mean '90%'
sweep -t 9:1:1|ends before it starts
sweep -t 1:999999:1|limit
sweep --shard 0/2|from 1 to N
merge|needs the shard files
END

version() {
    taxisim --version | grep -x "taxisim $(sed -n 's/^AC_INIT.*\[\(.*\)\])/\1/p' "$SOURCE/configure.ac")"
}
check "--version" version

options_of() {
    { taxisim $1 --help-all 2>/dev/null || taxisim $1 --help; } |
        sed -n 's/^  ....\(--[a-z-]*\).*/\1/p' | sort
}

brief_help() {
    for command in run size sweep shifts bound; do
        taxisim $command --help >help
        [ "$(wc -l <help)" -le 40 ]
        [ "$(awk 'length > 80' help)" = "" ]
        [ "$(grep -c '^  ....--' help)" -le 10 ]
        options_of $command >table
        grep -o -e '--[a-z-]*' help | sort -u | comm -12 table - | diff table -
    done
}
check "--help explains a few options, and names the rest" brief_help

manual() {
    for command in "" run size sweep shifts bound merge generate; do
        options_of "$command"
    done | sort -u >table
    grep '^\.It Fl' "$SOURCE/man/taxisim.1" | grep -o 'Fl -[a-z-]*' | sed 's/Fl /-/' |
        sort -u | diff table -
}
check "the manual lists exactly the options" manual

complete_line() {
    bash -c '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _taxisim
        printf "%s\n" "${COMPREPLY[@]}"' "$SOURCE/src/cli/completion/taxisim" taxisim "$@" | sort
}

completion() {
    for command in "" run size sweep shifts bound merge generate; do
        options_of "$command" >table
        complete_line $command -- | diff table -
    done
    [ "$(complete_line sw)" = sweep ]
    for option in dispatch reposition format date-order decimal city; do
        taxisim run --$option '?' 2>&1 | sed -n "s/.* takes \(.*\), not.*/\1/p" |
            sed 's/ or /,/; s/ //g' | tr , '\n' | sort >table
        complete_line run --$option "" | diff table -
    done
}
check_with bash "completion offers exactly the options and their values" completion

api() {
    grep -o 'ts_[a-z_]*(' "$SOURCE/src/engine/taxisim.h" | tr -d '(' | sort -u >declared
    while read -r function; do
        grep -q "^\.It .* Fn $function " "$SOURCE/man/taxisim.3"
    done <declared
}
check "taxisim(3) has every function" api

lint() {
    mandoc -Tlint "$SOURCE"/man/*.[1-7] | grep -v 'date in the future' >remarks || :
    cat remarks
    [ ! -s remarks ]
}
check_with mandoc "the manual is clean mdoc" lint
