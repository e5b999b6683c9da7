# Output files: whole or not at all, and users' text stays text.
. "$SOURCE/tests/shell/tap"

taxisim generate --length 4h -o city.csv
mkdir kept
echo earlier >kept/file

untouched() {
    [ "$(ls -A kept)" = file ]
    [ "$(cat kept/file)" = earlier ]
}

inputs() {
    cp city.csv copy.csv
    ln -s city.csv link.csv
    exits 2 "is an input" taxisim run city.csv -o ./city.csv
    exits 2 "is an input" taxisim run city.csv --riders link.csv
    exits 2 "is an input" taxisim run - --report city.csv <link.csv
    exits 2 "is an input" taxisim run --roads city.csv -o city.csv
    exits 2 "both write" taxisim run city.csv -o x --events ./x
    cmp city.csv copy.csv
}
check "an input is never replaced" inputs

early() {
    exits 1 "cannot write nowhere/x" taxisim run absent.csv -o kept/file --report nowhere/x
    exits 1 "cannot write kept" taxisim run absent.csv -o kept
    exits 1 "absent.csv: No such file" taxisim run absent.csv -o kept/file
    exits 1 "kept: Is a directory" taxisim run kept
    untouched
}
check "bad paths are reported first, and earlier files stay" early

full() {
    exits 1 "cannot write /dev/full" taxisim run city.csv -o kept/file --riders /dev/full
    exits 1 "standard output: No space" sh -c 'taxisim -s 1 >/dev/full'
    exits 1 "standard output: No space" sh -c 'taxisim --help >/dev/full'
    (
        ulimit -f 8
        exits 1 "cannot write kept/file" taxisim generate -o kept/file
    )
    untouched
}
if [ -w /dev/full ]; then
    check "a full disk fails the job" full
else
    skip "a full disk fails the job" "needs /dev/full"
fi

closed_pipe() {
    { taxisim -t 900 -e 1000000 --report kept/file || echo $? >status; } | head -n 1
    # Status 1 where the caller ignores SIGPIPE.
    grep -x -e 141 -e 1 status
    untouched
}
check "a closed pipe ends the trace" closed_pipe

interrupted() {
    mkfifo pipe
    taxisim run pipe -o kept/file --riders kept/new &
    exec 3>pipe
    kill -TERM $!
    status=0
    wait $! || status=$?
    [ $status -eq 143 ]
    untouched
}
check "a signal leaves earlier files as they were" interrupted

no_memory() {
    ulimit -v 100000
    exits 1 "out of memory" taxisim run city.csv -t 100000 -o kept/file
    untouched
}
check_unsanitized "so does lack of memory" no_memory

through_links() {
    echo earlier >target
    chmod 600 target
    ln -s target alias
    taxisim -s 1 -o alias
    grep -q taxi target
    [ -L alias ]
    [ -n "$(find target -perm 600)" ]
    taxisim run city.csv --riders - 2>summary | head -n 1 | grep ^id,status
}
check "links and modes survive, and - is standard output" through_links

dangling() {
    mkdir -p far
    ln -s new far/first
    ln -s far/first second
    taxisim -s 1 -o second
    [ -L second ]
    [ -L far/first ]
    grep -q taxi far/new
    ln -s loop loop
    exits 1 "cannot write loop" taxisim -s 1 -o loop
}
check "a dangling link is written through" dangling

appended() {
    echo earlier >log
    taxisim run city.csv --skipped /dev/stderr 2>>log
    taxisim run city.csv --skipped /dev/fd/3 3>>log
    [ "$(head -n 1 log)" = earlier ]
    [ "$(grep -c ^file,line log)" -eq 2 ]
}
check "a log that the shell appends to is kept" appended

name='<b>&"x".csv'
printf '%s\n' id,request_time,duration,origin,destination \
    '=1+1,0,600,<script>alert(1)</script>,@b' '"a,""b""",1,600,@b,"Caf'"$(printf '\351')"'"' \
    "$(printf 'esc\033[2J\377'),2,600,$(printf 'Caf\351'),@b" >"$name"
taxisim run "$name" -t 1 --patience inf --format json -o run.json --riders riders.csv \
    --events events.csv --report run.html

stays_text() {
    grep "^'=1+1," riders.csv
    grep ",'@b,0,0,$" events.csv
    lacks '<script' run.html
    lacks '<b>' run.html
    grep -q '&lt;script&gt;' run.html
    cat run.json run.html riders.csv events.csv | iconv -f UTF-8 -t UTF-8 >/dev/null
}
check_with iconv "names and ids stay text, in valid UTF-8" stays_text

loads() {
    jq -e '[.by_zone[].zone] | sort == ["<script>alert(1)</script>", "@b", "Café"]' run.json
    python3 -c 'import csv; rows = list(csv.DictReader(open("riders.csv", encoding="utf-8")))
assert [row["id"] for row in rows[:2]] == ["\x27=1+1", "a,\"b\""]'
    [ "$(duckdb -csv -noheader -c "SELECT count(*) FROM 'riders.csv'")" = 3 ]
    [ "$(duckdb -csv -noheader -c "SELECT requests FROM 'run.json'")" = 3 ]
    taxisim sweep city.csv -t 5,9 --patience inf --replications 2 --format csv >sweep.csv
    [ "$(duckdb -csv -noheader -c "SELECT sum(taxis) FROM 'sweep.csv'")" = 14 ]
    taxisim size city.csv --replications 2 --format json | jq -e '.curve | length > 2'
}
check_with "jq python3 duckdb" "outputs load in jq, Python and DuckDB" loads

fits() {
    taxisim run >screen
    [ "$(wc -l <screen)" -le 24 ]
    for command in run size sweep shifts bound merge generate; do
        taxisim $command --help
    done >>screen
    taxisim --help >>screen
    lacks '.\{81\}' screen
    lacks '[^ -~]' screen
}
check "the summary and the help fit a plain 80-column screen" fits

reports() {
    taxisim run --length 40d --rate 50 --report run.html
    taxisim size city.csv --replications 2 --report size.html
    taxisim sweep city.csv -t 1:30:1 --patience 1m:10m:1m --replications 1 --to 600 --report sweep.html
    taxisim -t 500 -e 9000 --format csv -o /dev/null --report classic.html
    for page in run.html size.html sweep.html classic.html; do
        grep -q '<svg' $page
        grep -q '<pre>taxisim ' $page
        lacks 'nan\|http\|<script' $page
        [ "$(wc -c <$page)" -lt 2000000 ]
    done
}
check "reports are self-contained and small" reports
