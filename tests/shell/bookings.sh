# Bookings, parties and wheelchairs, under every rule. Taxis drive 10 m/s.
# shellcheck disable=SC2046 # seq gives a row a word
. "$SOURCE/tests/shell/tap"

rules='nearest fifo batch pool'

# trips ROW...: each is id,called,booked for,from x,to x,passengers,wheelchair.
trips() {
    echo id,request_time,earliest_pickup,origin_x,dest_x,passengers,wheelchair,origin_y,dest_y >trips.csv
    printf '%s,0,0\n' "$@" >>trips.csv
}

# fleet COLUMNS ROW...: the first column is x.
fleet() {
    echo "$1,y" >fleet.csv
    shift
    printf '%s,0\n' "$@" >>fleet.csv
}

simulate() {
    taxisim run trips.csv --speed 10m/s --warmup 0 --dispatch "$rule" \
        --riders riders.csv --events events.csv "$@"
}

# rider ID COLUMN: the column's values for that request's parts, on one line.
rider() {
    awk -F, -v id="$1" -v name="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
        NR > 1 && $1 == id { printf "%s%s", gap, $at[name]; gap = " " }' riders.csv
}

is_prompt() {
    [ "$(rider "$1" status)" = served ]
    [ "$(rider "$1" wait_s)" = 0.000 ]
}

under_each_rule() {
    for rule in $rules; do
        "$@"
    done
}

# The drive takes 50 minutes, far longer than anyone's patience.
sets_off_in_time() {
    trips a,0,20000,30000,31000,1,no
    fleet x 0
    simulate --fleet fleet.csv --patience 0
    is_prompt a
    awk -F, '$3 == "pickup" { exit !($1 > 16800 && $1 <= 17000) }' events.csv
}
check "a taxi sets off in time, and no sooner" under_each_rule sets_off_in_time

works_until_then() {
    trips a,0,3600,0,1000,1,no short,1800,,0,2000,1,no long,3000,,2000,20000,1,no
    fleet x 0
    simulate --fleet fleet.csv --patience 1m
    is_prompt a
    [ "$(rider short status) $(rider long status)" = "served lost" ]
}
check "it takes the jobs that leave it time" under_each_rule works_until_then

chain() {
    trips a,0,3600,0,3000,1,no b,0,4200,5000,0,1,no c,0,5000,2000,0,1,no
    fleet x 0
    simulate --fleet fleet.csv
    for id in a b c; do is_prompt $id; done
}
check "one taxi keeps a chain of bookings" under_each_rule chain

# Nothing can take the wheelchair, and b is 20 minutes away.
hopeless() {
    trips a,0,7200,0,1000,1,yes b,0,7260,12000,0,1,no
    fleet x,wheelchairs 0,0
    simulate --fleet fleet.csv
    [ "$(rider a status)" = lost ]
    is_prompt b
}
check "a hopeless booking holds up no other" under_each_rule hopeless

# The near taxi has time for both, and the far one would be late for a.
not_late_for_a_later() {
    trips a,3000,3600,0,1000,1,no b,3000,6000,1000,0,1,yes
    fleet x,wheelchairs 0,1 12000,0
    simulate --fleet fleet.csv
    is_prompt a
    is_prompt b
}
check "no taxi is held for later while a booking is made late" \
    under_each_rule not_late_for_a_later

# Each of 12 taxis has 90 minutes to drive.
long_approach() {
    trips $(seq 12 | sed 's/$/,0,20000,54000,55000,4,no/')
    fleet x $(seq 12)
    simulate --fleet fleet.csv --patience 1m
    for id in $(seq 12); do is_prompt "$id"; done
}
check "many far bookings are all reached" under_each_rule long_approach

shifts() {
    trips a,0,3600,1000,0,1,no b,0,9000,3000,0,1,no c,0,30000,0,1000,1,no
    fleet x,shift_start,shift_end 0,0,5000 0,8000,20000
    simulate --fleet fleet.csv --patience inf
    is_prompt a
    is_prompt b
    [ "$(rider a taxi) $(rider b taxi) $(rider c status)" = "1 2 lost" ]
}
check "bookings go to the shift that is on duty" under_each_rule shifts

# The taxi comes on duty with just the time to get there.
new_shift() {
    trips a,0,3600,3000,0,1,no hail,3200,,0,-9000,1,no
    fleet x,shift_start,shift_end 0,3290,9000
    simulate --fleet fleet.csv
    is_prompt a
}
check "a new shift keeps a booking before a hail" under_each_rule new_shift

parties() {
    trips a,0,,0,1000,9,no b,5000,,0,1000,4,no c,0,9000,0,1000,5,no
    [ "$(field parties_split simulate -t 3 --seats 4)" = 2 ]
    [ "$(rider a passengers), $(rider b passengers), $(rider c passengers)" = \
        "4 4 1, 4, 4 1" ]
    lacks lost riders.csv
    simulate -t 3 --seats 4 | grep '^Parties  *2 too large'
    [ "$(field served simulate -t 3 --seats 0 --patience inf)" = 0 ]
}
check "a party is split into the fewest parts" under_each_rule parties

# Twenty unfit taxis stand nearer than the van.
farther_taxi() {
    trips big,0,,0,100,6,no chair,2000,,2000,2100,1,yes \
        booked,0,5000,0,100,8,yes
    fleet x,seats,wheelchairs 3000,8,1 $(seq 20 | sed 's/$/,4,0/')
    simulate --fleet fleet.csv --reposition stay
    [ "$(rider big taxi) $(rider chair taxi) $(rider booked taxi)" = "1 1 1" ]
}
check "a farther taxi comes if the nearer are unfit" under_each_rule farther_taxi

wheelchairs() {
    trips a,0,,0,20000,1,yes b,0,,0,20000,1,yes c,0,,0,20000,1,yes \
        d,0,,0,20000,1,no
    [ "$(field wheelchair_lost simulate -t 4)" = 0 ]
    [ "$(field wheelchair_lost simulate -t 4 --accessible 50%)" = 1 ]
    [ "$(field wheelchair_lost simulate -t 4 --accessible 0)" = 3 ]
    simulate -t 4 --accessible 50% | grep '^Wheelchair 3 requests, 66.7% on time'
}
check "wheelchair riders are reported alone" under_each_rule wheelchairs

# random_day plane|zones SEED: hails and bookings at any notice, in a town of 6
# by 6 places 1 km apart, with a mixed fleet in shifts and a street graph.
random_day() {
    awk -v kind="$1" -v seed="$2" '
        function draw(n) { seed = seed * 16807 % 2147483647; return seed % n }
        function xy(p) { return 1000 * (p % 6) "," 1000 * int(p / 6) }
        function place(p) { return kind == "plane" ? xy(p) : "z" p }
        function street(p, q) {
            print "z" p ",z" q "," 60 + draw(90) >"graph.csv"
            print "z" q ",z" p "," 60 + draw(90) >"graph.csv"
        }
        BEGIN {
            print "id,request_time,earliest_pickup,passengers,wheelchair," \
                (kind == "plane" ? "origin_x,origin_y,dest_x,dest_y" \
                                 : "origin_zone,dest_zone") >"trips.csv"
            for (i = 0; i < 200; i++) {
                time = 20000 + draw(14000)
                notice = draw(3) ? 1 + draw(draw(2) ? 1200 : 20000) : 0
                from = draw(36)
                print i "," time - notice "," (notice ? time : "") "," \
                    1 + draw(2) * draw(8) "," (draw(5) ? "no" : "yes") "," \
                    place(from) "," place((from + 1 + draw(35)) % 36) >"trips.csv"
            }
            print "seats,wheelchairs,shift_start,shift_end," \
                (kind == "plane" ? "x,y" : "zone") >"fleet.csv"
            for (i = 0; i < 14; i++)
                print draw(7) "," draw(3) "," 14000 + draw(9000) "," \
                    29000 + draw(9000) "," place(draw(36)) >"fleet.csv"
            print "zone,x,y" >"zones.csv"
            print "origin,destination,seconds" >"graph.csv"
            for (p = 0; p < 36; p++) {
                print "z" p "," xy(p) >"zones.csv"
                if (p % 6 < 5) street(p, p + 1)
                if (p < 30) street(p, p + 6)
            }
        }'
}

# Nobody is early or past patience, and no taxi is ever over its room.
promises_are_kept() {
    awk -F, -v shares="$([ "$rule" = pool ] && echo 1)" '
        function fail(why) { print why ": " $0; failed = 1 }
        FILENAME == "fleet.csv" { seats[FNR - 1] = $1; places[FNR - 1] = $2; next }
        FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        $2 == "served" {
            n++
            booked = $at["earliest_pickup"]
            bookings += booked != ""
            taxi[n] = $3
            from[n] = (booked != "" ? booked : $at["request_time"]) + $4
            to[n] = from[n] + $5
            party[n] = $at["passengers"]
            chairs[n] = $at["wheelchair"]
            if ($4 < 0 || $4 > 900) fail("wait")
        }
        END {
            for (i = 1; i <= n; i++) {
                riders = aboard = wheeled = 0
                for (j = 1; j <= n; j++)
                    if (taxi[j] == taxi[i] && from[j] <= from[i] &&
                        to[j] > from[i] + 0.01) {
                        riders++; aboard += party[j]; wheeled += chairs[j]
                    }
                if (aboard > seats[taxi[i]] || wheeled > places[taxi[i]] ||
                    (riders > 1 && !shares)) fail("no room in taxi " taxi[i])
            }
            exit failed || bookings < 40
        }' fleet.csv riders.csv
}

day() {
    taxisim run trips.csv --fleet fleet.csv --dispatch "$rule" \
        --riders riders.csv "$@" >/dev/null
    promises_are_kept
}

random_days() {
    for seed in ${SEEDS-11 222}; do
        random_day plane "$seed"
        under_each_rule day --speed 10m/s --boarding 1m
        under_each_rule day --speed 10m/s --scale 1.5 --empty-time 1.3
        random_day zones "$seed"
        under_each_rule day --speed 10m/s --zones zones.csv --warmup 30m
        under_each_rule day --travel-times graph.csv --empty-time 0.8
    done
}
check "random days in a plane, in zones and on a graph" random_days

# Copies keep their notice, and those of the warm-up do not count.
scaled() {
    trips $(seq 3600 600 18000 | sed 's/.*/&,0,&,0,2000,1,no/')
    for key in requests bookings served; do
        [ "$(field $key taxisim run trips.csv --speed 10m/s -t 12 --scale 3 \
            --patience 0 --dispatch "$rule")" = 75 ]
    done
    [ "$(field bookings simulate -t 2 --warmup 1h)" = 19 ]
}
check "bookings are scaled and warmed up" under_each_rule scaled

# A ride of 10 minutes every 5, and 10 minutes back, keeps 4 taxis busy.
sized() {
    trips $(seq 30000 300 60000 | sed 's/.*/&,0,&,0,5900,1,no/')
    [ "$(field taxis taxisim size trips.csv --speed 10m/s --dispatch "$rule" \
        --seats 1 --patience 1m --share 100%)" = 4 ]
}
check "a day booked the night before is sized" under_each_rule sized

# Parts of a sweep must come from the same parties, wheelchairs and notices.
shards() {
    trips a,0,900,0,1000,1,no
    taxisim sweep trips.csv --speed 10m/s -t 1,2 --shard 1/2 -o first.csv
    for row in a,0,900,0,1000,2,no a,0,900,0,1000,1,yes a,60,900,0,1000,1,no; do
        trips $row
        taxisim sweep trips.csv --speed 10m/s -t 1,2 --shard 2/2 -o second.csv
        exits 1 second.csv taxisim merge first.csv second.csv
    done
}
check "shards of other parties or bookings do not merge" shards

clerks() {
    printf '%s\n' 'Stop;Latitude;Longitude' 'Mill;0;30' 'Church;0;30.01' 'Inn;0.01;30' >stops.csv
    printf '%s\n' 'Time of call;Booked for;People;Wheelchair?;From;To' \
        '08:00;ASAP;2;;Mill;Church' '08:10;09:00;1;x;Church;Mill' '09:30;now;1;no;Mill;Inn' >calls.csv
    set -- taxisim run calls.csv -t 1 --speed 10m/s --warmup 0 --reposition stay
    "$@" --zones stops.csv --riders riders.csv
    [ "$(column passengers riders.csv); $(column wheelchair riders.csv)" = "2 1 1; 0 1 0" ]
    [ "$(field bookings "$@" --zones stops.csv)" = 1 ]
    # Each ride ends at the very stop where the next begins.
    [ "$(column wait_s riders.csv | cut -d' ' -f2-)" = "0.000 0.000" ]
    sed s/Stop/Zone/ stops.csv >zones.csv
    "$@" --zones zones.csv --riders scattered.csv
    differ riders.csv scattered.csv
    "$@" --zones zones.csv --no-scatter --riders - | cmp - riders.csv
    grep -v Inn stops.csv >few.csv
    exits 1 "calls.csv:4: zone 'Inn' has no centre in --zones" "$@" --zones few.csv
    sed 's/;no;/;power;/' calls.csv >odd.csv
    exits 1 "odd.csv:4: 'power' in Wheelchair? is neither" taxisim run odd.csv --zones stops.csv
}
check "calls between named stops, as a clerk types them" clerks

several_wheelchairs() {
    trips a,0,,0,1000,4,3
    fleet x,seats,wheelchairs 0,8,3
    simulate --fleet fleet.csv
    [ "$(rider a passengers), $(rider a wheelchair)" = "4, 3" ]
    fleet x,seats,wheelchairs 0,8,2 0,4,1
    simulate --fleet fleet.csv
    [ "$(rider a passengers), $(rider a wheelchair), $(rider a wait_s)" = "3 1, 2 1, 0.000 0.000" ]
    fleet x,seats,wheelchairs 0,3,3 0,8,1 500,8,2
    trips a,0,,0,1000,6,2
    simulate --fleet fleet.csv
    [ "$(rider a passengers), $(rider a taxi)" = "6, 3" ]
    fleet x,seats,wheelchairs 0,8,1 500,8,2
    simulate --fleet fleet.csv
    [ "$(rider a taxi)" = 2 ]
    trips a,0,,0,1000,4,3
    simulate -t 3
    [ "$(rider a passengers), $(rider a wheelchair)" = "2 1 1, 1 1 1" ]
}
check "each of a party's wheelchairs needs a place" under_each_rule several_wheelchairs
