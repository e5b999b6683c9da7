# Checks beside other programs and on real data, which SHARED names the folder
# of. .ci/run runs them on the installed product, where BUILD is its bin folder.
. "$SOURCE/tests/shell/tap"
here=$SOURCE/tests/peers

check "the classic traces equal the scripts' on 800 random arguments" \
    python3 "$here/classic.py" "$SHARED/reference"

check "a fleet is clean under Valgrind" valgrind -q --error-exitcode=9 --leak-check=full \
    taxisim size "$SHARED/trips/nyc_yellow_2016-07_head.csv" --dispatch batch --replications 2 --report size.html

for name in counts by_length held_out sizes far_zones; do
    check "real trips: $name" python3 "$here/real_trips.py" "$SHARED/trips" $name
done

for name in meter bound saving memo; do
    check "plans: $name" /usr/bin/python3 "$here/shifts.py" "$SHARED/trips" $name
done

check "files that are easily misread" python3 "$here/misreads.py" "$SHARED/misreads"

# The pages under test are framed at two widths, and measured from outside.
in_browser() {
    chicago=$SHARED/trips/chicago_2022-05_mlcc.csv
    taxisim run "$chicago" -t 700 --report run.html
    taxisim size "$chicago" --zones "$SHARED/trips/chicago_community_areas.geojson" \
        --replications 3 --report size.html
    taxisim run "$SHARED/trips/nyc_hive_2013-03-01_morning.csv" -t 1500 --dispatch pool \
        --zones "$SHARED/trips/nyc_taxi_zones.geojson" --roads "$SHARED/roads/manhattan.osm.pbf" \
        --report roads.html
    taxisim size --length 9h --dispatch nearest,pool --replications 3 --report rules.html
    taxisim sweep --length 9h -t 60:160:50 --cost-per-hour 20 --replications 2 --report sweep.html
    taxisim shifts --shift-length 8h --replications 4 --report shifts.html
    taxisim run --battery 60kWh --plugs 20 --report electric.html
    taxisim bound --report bound.html
    taxisim -s 24 --report classic.html
    [ "$(cat size.html roads.html | wc -c)" -lt 500000 ]
    pages=$(echo run size roads rules sweep shifts electric bound classic | sed 's/ /.html,/g').html
    cp "$here/probe.html" .
    [ "$(id -u)" -ne 0 ] || set -- --no-sandbox
    chromium "$@" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$PWD/profile" --allow-file-access-from-files \
        --virtual-time-budget=5000 --dump-dom "file://$PWD/probe.html?pages=$pages" 2>/dev/null |
        sed -n 's/.*<output>\(.*\)<\/output>.*/\1/p' >seen.json
    cat seen.json
    jq -e 'length == 18 and all(.answerEnds < 500 and .charts > 0 and .overflow <= 0
        and .smallestText >= 11 and .collisions == 0 and .offMap == 0 and .wrapped == [])' seen.json
    jq -e 'map(select(.width == 375)) | INDEX(.name)
        | (.["run.html"] | .schematic and (.answer | test("^700 taxis pick up .* of 31,059 requests")))
        and (.["size.html"] | (.schematic | not) and any(.names[]; test("OHARE")))
        and any(.["roads.html"].names[]; test("Airport"))' seen.json
}
check "every kind of report fits a phone and a desktop" in_browser

in_terminal() {
    LC_ALL=C.UTF-8 tmux -L taxisim$$ -u -f /dev/null new-session -d -x 80 -y 40 \
        "$1 taxisim run; tmux -L taxisim$$ wait-for -S done; sleep 5"
    tmux -L taxisim$$ wait-for done
    tmux -L taxisim$$ capture-pane -e -p >screen
    tmux -L taxisim$$ kill-server
    sleep 1
}
terminal() {
    in_terminal ""
    grep -q '█' screen
    grep -q "$(printf '\033')" screen
    in_terminal "NO_COLOR=1 LC_ALL=C"
    grep -q '###' screen
    lacks '[^ -~]' screen
}
check "a terminal gets colour and blocks, unless it asks for neither" terminal
