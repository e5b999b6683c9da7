# What a report says and draws.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/town"

# words PAGE: its text, a paragraph or a table's row a line.
words() {
    sed '1,/<\/head>/d' "$1" | tr '\n' ' ' |
        awk '{ gsub(/<\/(p|dd|h1|h2|tr|li|title|text|figcaption)>/, "\n")
            gsub(/<\/t[dh]>/, " | "); gsub(/<[^>]*>/, ""); gsub(/  +/, " "); print }' |
        sed 's/^ *//; s/ *$//'
}

# keys PAGE: "CLASS LABEL" for each entry of a legend.
keys() {
    sed -n 's/.*class="\(i[0-9]*\)" aria-hidden.*<\/svg>/\1 /p' "$1" | sed 's/<[^>]*>//g' | sort -u
}

# is_drawn_as LABEL TIP PAGE: the shape with that tip has the colour of that key.
is_drawn_as() {
    ink=$(keys "$3" | sed -n "s/ $1\$//p")
    grep -q "class=\"${ink:?}\" [^>]*><title>$2</title>" "$3"
}

# Three zones side by side. A pickup takes 1 min within one, and else 10 min.
cat >zones.csv <<'END'
zone_id,zone_name,geometry
1,Centre,"POLYGON ((30 0, 30.01 0, 30.01 0.02, 30 0.02, 30 0))"
2,Edge & Co,"POLYGON ((30.01 0, 30.03 0, 30.03 0.02, 30.01 0.02, 30.01 0))"
3,Hamlet,"POLYGON ((30.03 0, 30.04 0, 30.04 0.02, 30.03 0.02, 30.03 0))"
END
awk 'BEGIN { print "origin,destination,seconds"
    for (a = 1; a <= 3; a++) for (b = 1; b <= 3; b++) print a "," b "," (a == b ? 60 : 600) }' >times.csv
in_zones() {
    taxisim run "$@" --zones zones.csv --travel-times times.csv --reposition stay
}

# One taxi, which is late unless its last ride ended in the rider's zone: for 30
# of 40 riders in zone 2, all 5 in zone 3, and 100 of 200 in zone 1.
awk 'function ride(a, b) { print 1800 * n++ ",60," a "," b }
    BEGIN { print "request_time,duration,origin,destination"
        for (i = 0; i < 40; i++) ride(2, i % 4 ? 1 : 2)
        for (i = 0; i < 5; i++) ride(3, 1)
        for (i = 0; i < 200; i++) ride(1, i % 2 ? 1 : 2) }' >uneven.csv
printf '%s\n' zone 1 >one.csv
in_zones uneven.csv --fleet one.csv --report uneven.html --format json >uneven.json
words uneven.html >uneven.txt

ranked() {
    grep '^[A-Z]\. .*|' uneven.txt | sed 's/ | [^|]*|$//' >rows
    cat >expected <<'END'
A. Edge &amp; Co (2) | 30 of 40 | 75.0%
B. Centre (1) | 100 of 200 | 50.0%
B. Centre (1) | 100 of 200 | 50.0%
A. Edge &amp; Co (2) | 30 of 40 | 75.0%
C. Hamlet (3) | 5 of 5 | 100%
END
    diff expected rows
}
check "places are ranked by share, but not if thin, and by count" ranked

check_with jq "JSON has the names and both ranks" jq -e \
    '[.by_zone[] | [.zone, .zone_name, .rank_by_share]]
        == [["1", "Centre", 2], ["2", "Edge & Co", 1], ["3", "Hamlet", null]]' uneven.json

on_outlines() {
    is_drawn_as "under 60%" "Centre (1): 200 requests, 50.0% on time" uneven.html
    is_drawn_as "below target, but under 30 requests" "Hamlet (3): 5 requests, 0% on time" uneven.html
    # The map is 1.1 times as wide as the zones, and 0.8 of their width high.
    grep 'd="M45 81[23]l228 -*[01]l0 -62[456]l-228 -*[01]z"><title>Centre' uneven.html
    [ "$(grep -c '^A. Edge &amp; Co$' uneven.txt)" -eq 2 ]
}
check "zones are drawn as their outlines, by name" on_outlines

simplified() {
    awk 'BEGIN { printf "zone,geometry\n1,\"POLYGON ((30.01 0"
        for (i = 1; i < 20000; i++)
            printf ",%.7f %.7f", 30 + cos(i * 0.000314159) / 100, sin(i * 0.000314159) / 100
        print "))\"" }' >round.csv
    printf '%s\n' request_time,origin,destination 0,1,1 >within.csv
    taxisim run within.csv --zones round.csv --report round.html
    corners=$(grep -o ' d="[^"]*"><title>zone 1' round.html | tr -cd l | wc -c)
    # A circle of radius 455 needs 57 chords to stay within 0.7.
    holds "$corners >= 57 && $corners < 100"
}
check "an outline keeps only the corners that show" simplified

town_trips 600 streets >town.csv

named_squares() {
    taxisim run town.csv -t 20 --format json >plain.json
    taxisim run town.csv -t 20 --zones zones.csv --report town.html --format json >town.json
    jq -e '[.by_zone[] | (.zone | [scan("[0-9.]+") | tonumber]) as [$lat, $lon]
        | select($lat > 0.001 and $lat < 0.019 and $lon > 30.001 and $lon != 30.01)
        | .zone_name == if $lon < 30.01 then "Centre" else "Edge & Co" end]
        | length > 30 and all' town.json
    [ "$(jq -c '.by_zone | map(del(.zone_name))' town.json)" = \
        "$(jq -c '.by_zone | map(del(.zone_name))' plain.json)" ]
    grep '<title>Centre (1)</title>' town.html
    printf '%s\n' zone,lat,lon 1,0,30 >centres.csv
    exits 0 "zones is not used" taxisim run town.csv -t 20 --zones centres.csv
    exits 0 "zones is not used.*absent.csv" taxisim run town.csv -t 20 --zones absent.csv
}
check_with jq "outlines name the squares of trips in coordinates" named_squares

on_roads() {
    town_map >town.opl
    taxisim run town.csv -t 20 --roads town.opl --report roads.html
    # Each of the 22 straight streets is one line.
    grep -o 'class="roads"><path d="[^"]*' roads.html | cut -d '"' -f 4 >path
    [ "$(tr -cd M <path | wc -c)" -eq 22 ]
    [ "$(tr -cd l <path | wc -c)" -eq 22 ]
    grep 'Roads: .*OpenStreetMap contributors' roads.html
}
check_with osmium "roads are drawn, and credited" on_roads

by_hour() {
    awk 'BEGIN { print "request_time,duration,origin,destination"
        for (i = 0; i < 85; i++) print 8 * 3600 + 90 * i ",60," (i >= 70 ? 2 : 1) ",1" }' >hours.csv
    awk 'BEGIN { print "zone"; for (i = 0; i < 30; i++) print 1 }' >many.csv
    in_zones hours.csv --fleet many.csv --report hours.html
    is_drawn_as "90% or more on time" "08:00: 40 requests, 100% on time" hours.html
    is_drawn_as "60 to 80%" "09:00: 40 requests, 75.0% on time" hours.html
    is_drawn_as "below target, but under 30 requests" "10:00: 5 requests, 0% on time" hours.html
    grep 'class="rule" x1="0.00%" x2="100.00%" y1="10.00%"' hours.html
    words hours.html | grep -x "75.0% in the worst hour 09:00 to 10:00"
    in_zones hours.csv --fleet many.csv --share 75% --report hours.html
    is_drawn_as "75% or more on time" "09:00: 40 requests, 75.0% on time" hours.html
}
check "each hour is set against the target" by_hour

opening() {
    awk -F , -v OFS=, 'NR > 1 && NR % 10 == 0 { $3 = $4 = "" } 1' town.csv >holes.csv
    taxisim run holes.csv -t 20 --report holes.html
    words holes.html | sed 5q >top
    sed -n 1p top | grep -x "Read 600 rows of holes.csv"
    sed -n 2p top | grep -x "Period day 1 00:00 to 01:39"
    sed -n 3p top | grep "^Assumed 20 taxis; nearest dispatch; .*15 min patience"
    sed -n 4p top | grep "^Repaired 10.0% of the rows"
    sed -n 5p top | grep "^20 taxis pick up .* of 600 requests within 5 min"
    awk -F , -v OFS=, 'NR == 10 { $3 = $4 = "" } 1' town.csv >hole.csv
    taxisim run hole.csv -t 20 --report hole.html
    words hole.html | sed -n 4p | grep "^20 taxis pick up"
}
check "a report opens with what was studied, and then the answer" opening

own_assumptions() {
    set -- town.csv --dispatch nearest,batch,pool --replications 2
    taxisim size "$@" --report rules.html | unwrapped >text
    grep 'With batch dispatch[^W]*; all assuming a batch every 30 s\.' text
    grep 'With pool dispatch[^W]*; all assuming shared rides, 4 seats, 10 min detour at most\.' text
    lacks 'With nearest dispatch[^W]*assuming' text
    grep 'Each answer assumes repositioning toward demand, 15 min patience, modelled rides, and' text
    taxisim sweep "$@" -t 20 --shard 1/1 -o whole.shard
    taxisim merge whole.shard --report merged.html
    for page in rules.html merged.html; do
        words $page | sed 4q >top
        grep -x 'Rules only for batch: a batch every 30 s; only for pool: shared rides, 4 seats, 10 min detour at most' top
        lacks '^Assumed.*\(batch\|detour\|seats\)' top
    done
}
check "each rule of a list has its own assumptions" own_assumptions

colours() {
    taxisim run town.csv -t 60 --dispatch pool --report pool.html
    taxisim shifts town.csv --shift-length 1h --replications 3 --report plan.html
    for page in pool.html plan.html; do
        keys $page >legend
        [ "$(wc -l <legend)" -ge 8 ]
        [ -z "$(cut -d ' ' -f 1 legend | uniq -d)" ]
        [ -z "$(cut -d ' ' -f 2- legend | sort | uniq -d)" ]
    done
    [ -z "$(grep -o '\.i[0-9]*{color:#[0-9a-f]*' pool.html | cut -d : -f 2 | sort | uniq -d)" ]
    keys pool.html | grep ' repositioning$'
    keys uneven.html >legend
    lacks ' repositioning$' legend
}
check "a colour has one meaning, and states that never occur have no key" colours

extremes() {
    printf '%s\n' request_time,duration,origin,destination 0,60,2,1 >far.csv
    in_zones far.csv --fleet one.csv --patience 1 --report 1.html
    in_zones far.csv --fleet one.csv --within inf --share 100% --report 2.html
    in_zones far.csv --fleet one.csv --scale 0.000001 --share 1% --report 3.html
    taxisim run far.csv --travel-times times.csv -t 1 --report 4.html
    taxisim sweep town.csv -t 90,99 --replications 1 --report 5.html
    cat [1-5].html >all.html
    lacks '[^a-z]\(nan\|inf\)[^a-z ]\|>[12][1-9]0%<' all.html
}
check "nobody served, nobody late and nobody at all draw cleanly" extremes

# days COUNT: a ride at noon on each day from 4 May 2026.
days() {
    awk -v count="$1" 'BEGIN { print "request_time,duration,origin_x,origin_y,dest_x,dest_y"
        for (i = 0; i < count; i++) print 1777896000 + 86400 * i ",200,3000,0,4000,0" }'
}

dates() {
    days 5 >days.csv
    taxisim run days.csv --report days.html
    # The third of five bars is in the middle.
    grep 'x="50.00%" y="100%" dy="17">6 May<' days.html
    lacks '>9 May<' days.html
    days 365 >year.csv
    taxisim run year.csv --report year.html
    grep '>Jul 2026<' year.html
    words year.html | grep "requests per 16 days"
    lacks 'dy="17">[0-9]* [A-Z]' year.html
}
check "dates stand under their bars, and a year goes by months" dates

units() {
    days 5 >days.csv
    taxisim run days.csv --unit place=ft -t 1 --within 0 --reposition stay |
        sed -n 's/^Places.* at (\([0-9]*\), [-0-9]*) ft.*/\1/p' >x
    near "$(cat x)" 3000 500
}
check "places are named in the file's unit" units

failing_fleet() {
    printf '%s\n' zone 1 1 1 >three.csv
    taxisim sweep uneven.csv --travel-times times.csv --fleet one.csv --fleet three.csv \
        --reposition stay --within 5m --share 40% --replications 2 --report pass.html
    taxisim sweep uneven.csv --travel-times times.csv --fleet one.csv --fleet three.csv \
        --reposition stay --within 1 --replications 2 --report fail.html
    green=$(keys pass.html | sed -n 's/ surely meets the target$//p')
    grep "<rect class=\"${green:?}\"" pass.html
    lacks "<rect class=\"$green\"" fail.html
}
check "only a fleet that passes is green" failing_fleet

# Batteries too small for any ride put the first setting out of reach.
electric_lists() {
    exits 1 "no fleet" taxisim size --rate 20 --length 6h --battery 0.01kWh,60kWh,90kWh \
        --plugs 9 --max-lost 0 --replications 2 --report lists.html
    keys lists.html | grep battery >legend
    grep "0.01 kWh battery (.* taxis, which fail)" legend
    [ "$(sed 's/ (.*//' legend | sort -u | wc -l)" -eq 3 ]
    # The first ride comes twice, so one taxi is on time for five of six.
    days 5 | sed 2p | sed '2s/,200,/,201,/' >twice.csv
    taxisim size twice.csv --speed 9000m/s --patience 1 --within 1 \
        --share 50% --max-lost 0 --report lost.html
    grep 'class="cross".*1 taxi: loses too many' lost.html
    taxisim run --rate 20 --battery 20kWh --plugs 3 --report power.html --format csv >run.csv
    grep ">peak: $(column peak_kw run.csv) kW<" power.html
}
check "a setting keeps its colour; rejected sizes and peak power are marked" electric_lists

plan_table() {
    days 5 >days.csv
    taxisim shifts days.csv --shift-length 1h --replications 2 --report plan.html
    words plan.html | grep '^[0-9][0-9]:00 |' >rows
    [ "$(cut -d '|' -f 1,3- rows)" = "12:00 | 1 | 1 | (100%) |" ]
    words plan.html | grep "^Requests are a mean day"
}
check "a plan's table has only the hours that matter" plan_table

off_the_roads() {
    town_map >town.opl
    awk -F , -v OFS=, 'NR > 1 && NR % 10 == 0 { $3 = 29.99 } 1' town.csv >off.csv
    taxisim run off.csv -t 20 --roads town.opl --speed 20km/h --report off.html
    words off.html | grep "^Assumed.*straight lines off the roads for 10.0% of requests"
}
check_with osmium "many requests off the roads are among the assumptions" off_the_roads
