# Batteries, chargers and their queues, against arithmetic and queueing theory.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/town"

# A metre takes 0.1 s and 1 Wh, so a 60 kWh battery is good for 60 km.
ARITHMETIC="--speed 10m/s --circuity 1 --consumption 1kWh/km --reposition stay"
TRIPS=request_time,origin_x,origin_y,dest_x,dest_y

file() {
    name=$1
    shift
    printf '%s\n' "$@" >"$name.csv"
}

# story OPTION...: "TIME STATE CHARGE" for each event of taxi 1 that lasts.
story() {
    taxisim run trips.csv --fleet fleet.csv --chargers sites.csv $ARITHMETIC \
        --events events.csv --riders riders.csv --format json -o result.json "$@"
    awk -F, '$2 == 1 { if (line && $1 != time) printf "%s; ", line
        time = $1; line = $1 + 0 " " $3 " " $9 + 0 } END { print line }' events.csv
}

result() {
    sed -n "s/^  \"$1\": \([^,]*\),*\$/\1/p" result.json
}

the_curve() {
    file trips $TRIPS 0,0,0,9000,0
    file fleet x,y,battery_kwh,charge 0,0,60,0.3
    file sites x,y,plugs,kw 12000,0,1,150
    # From 10%: 24 kWh at 105 kW, 15 at 75 and 3 at 30 take 1,902.857 s.
    [ "$(story)" = "0 occupied 0.3; 900 to_charger 0.15; 1200 charging 0.1; 3102.86 idle 0.8" ]
    near "$(result energy_used_kwh)" 12 1e-9
    near "$(result energy_charged_kwh)" 42 1e-9
    near "$(result energy_charged_after_kwh)" 42 1e-6
    near "$(result charger_km)" 3 1e-9
    near "$(result peak_kw)" 105 1e-9
    # The last quarter takes half an hour, and there it ends.
    story --charge-to 100% | grep '; 4542.86 idle 1$'
    story --charge-to 40% | grep '; 1817.14 idle 0.4$'
    file sites x,y,plugs,kw 12000,0,1,21
    story | grep '; 8400 idle 0.8$'
}
check "a charge follows the curve, and stops at its target" the_curve

order_of_arrival() {
    file trips $TRIPS 0,0,0,0,0
    file fleet x,y,charge 3000,0,0.15 1000,0,0.15 2000,0,0.15
    file sites x,y,plugs,kw 0,0,1,20
    # They arrive with 6, 8 and 7 kWh, and take 180 s for each one up to 48.
    [ "$(story --battery 60kWh)" = \
        "0 to_charger 0.15; 300 queued 0.1; 14680 charging 0.1; 22240 idle 0.8" ]
    near "$(result charger_wait_mean_s)" "(0 + 7100 + 14380) / 3" 0.001
    grep '"queue_max": 2' result.json
}
check "a site serves its queue in order of arrival" order_of_arrival

shifts_end() {
    file trips $TRIPS 0,0,0,0,0
    file fleet x,y,charge,shift_end 0,0,0.1,1080 0,0,0.1,500 0,0,0.1,inf
    file sites x,y,plugs,kw 0,0,1,20
    [ "$(story --battery 60kWh)" = "0 charging 0.1; 1080 off 0.2" ]
    grep '^500.000,2,off,.*,0.100000$' events.csv
    grep '^1080.000,3,charging' events.csv
}
check "a shift's end frees the plug, and the place in the queue" shifts_end

daily_shifts() {
    file trips $TRIPS 3600,0,0,9000,0 90000,0,0,6000,0
    file fleet x,y,charge,shift_start,shift_end 0,0,0.7,01:00,02:00
    file sites x,y,plugs 0,0,1
    story --battery 60kWh --charging threshold --warmup 0 |
        grep '7200 off 0.55; 90000 occupied 0.55; 90600 idle 0.45'
}
check "a taxi keeps its charge between shifts" daily_shifts

soonest_finish() {
    file trips $TRIPS 0,0,0,0,0
    file fleet x,y,charge 0,0,0.1
    file sites x,y,plugs,kw 100,0,1,7 0,2000,1,50
    story --battery 60kWh | grep '; 200 charging'
    # Not if that is out of range.
    file sites x,y,plugs,kw 100,0,1,7 0,6001,1,50
    story --battery 60kWh | grep '; 10 charging'
    # A queue of one charge is worse than a drive of 200 s.
    file fleet x,y,charge 0,0,0.1 0,0,0.1
    file sites x,y,plugs,kw 100,0,1,50 0,2000,1,50
    story --battery 60kWh
    grep '^200.000,2,charging,,0.000,2000.000' events.csv
}
check "a taxi goes where it will finish soonest" soonest_finish

statuses() {
    awk -F, 'NR > 1 { printf "%s", $2 == "served" ? $3 : "-" }' riders.csv
}

range() {
    # 30 kWh are enough for 15 km out and back, and not for a metre more.
    file fleet x,y,battery_kwh,charge 0,0,60,0.5 0,100,60,0.7
    file sites x,y,plugs 0,0,1
    file trips $TRIPS 0,0,0,15000,0
    story
    [ "$(statuses)" = 1 ]
    grep '^1500.000,1,idle,.*,0.250000$' events.csv
    file trips $TRIPS 0,0,0,15001,0
    story
    [ "$(statuses)" = 2 ]
    # No taxi leaves a plug with over 48 kWh.
    file trips $TRIPS 0,0,0,24001,0 10,0,0,1000,0
    story --patience inf
    [ "$(statuses)" = -1 ]
    [ "$(result lost_out_of_range)" = 1 ]
    taxisim run trips.csv --fleet fleet.csv --chargers sites.csv $ARITHMETIC |
        tr -s ' \n' ' ' | grep "1 ride lost as beyond any taxi's range"
}
check "a taxi takes only what it can finish, and the rest is counted" range

metered() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.5 0,100,60,0.7
    file sites x,y,plugs 0,0,1
    file trips $TRIPS,duration,distance_km 0,0,0,1000,0,3000,35
    story
    [ "$(statuses)" = 2 ]
    near "$(result energy_used_kwh)" "35.1 + $(result charger_km)" 1e-9
}
check "a ride takes the energy of its recorded length" metered

long_ride() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.5
    file sites x,y,plugs,kw 0,0,1,20
    file trips $TRIPS 0,0,0,20000,0
    for rule in nearest fifo batch pool; do
        story --charging threshold --patience inf --dispatch $rule |
            grep '^0 charging 0.5; 3240 occupied 0.8'
    done
}
check "a taxi charges early for a ride that none can take" long_ride

empty_battery() {
    file fleet x,y,battery_kwh,charge 500,0,60,0 900,0,,
    file sites x,y,plugs 0,0,1
    file trips $TRIPS 0,500,0,100000,0
    [ "$(story --patience inf)" = "0 idle 0" ]
    [ "$(statuses)" = 2 ]
    grep '^40.000,2,occupied,.*,$' events.csv
    [ "$(result taxis_stranded)" = 1 ]
    taxisim run trips.csv --fleet fleet.csv --chargers sites.csv $ARITHMETIC | unwrapped |
        grep "1 taxi stranded"
}
check "an empty battery stands still, and a taxi with none drives on" empty_battery

lull() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.5
    file sites x,y,plugs,kw 0,0,1,6
    file trips $TRIPS 0,0,0,0,0 30000,0,0,0,0
    [ "$(story)" = "0 idle 0.5; 660 charging 0.5; 11460 idle 0.8; 30000 idle 0.8" ]
    near "$(result energy_borrowed_kwh)" -18 1e-6
    [ "$(result energy_charged_after_kwh)" = 0 ]
    [ "$(story --charging threshold)" = "0 idle 0.5; 30000 idle 0.5" ]
    file trips $TRIPS 0,0,0,0,0 4260,0,0,1200,0
    story --patience 0 | grep '660 charging 0.5; 4260 occupied 0.6; 4380 idle 0.58$'
}
check "an idle taxi tops up, until a rider needs it" lull

queued_top_up() {
    # Taxi 1 sets off for a free plug, which taxi 2 then needs for 21,000 s.
    file fleet x,y,battery_kwh,charge,shift_start 3000,0,60,0.5,0 0,0,42,0.1,700
    file sites x,y,plugs,kw 0,0,1,5.04
    file trips $TRIPS 0,3000,0,3000,0 5000,0,0,1000,0 30000,0,0,0,0
    story --patience 0 | grep '660 to_charger 0.5; 960 queued 0.45; .*5000 occupied 0.45'
}
check "a top-up that has to queue can be called away too" queued_top_up

out_of_town() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.25
    file sites x,y,plugs,kw 10000,0,1,30
    file trips $TRIPS 0,0,0,4000,0 20000,0,0,0,0
    # It arrives with 5 kWh, and 43 more take 5,160 s.
    story --charging threshold --reposition demand |
        grep '1000 charging 0.0833333*; 6160 reposition 0.8; 7160 idle'
    [ "$(statuses)" = 11 ]
    story --charging threshold | grep '6160 idle 0.8$'
    [ "$(statuses)" = 1- ]
}
check "a taxi comes back from a site out of town" out_of_town

overnight() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.7
    file sites x,y,plugs,kw 0,0,1,2
    file trips $TRIPS 0,0,0,10000,0 2000,10000,0,10000,0
    set -- --charging threshold
    story "$@"
    [ "$(result energy_borrowed_kwh) $(result energy_overnight_kwh)" = "10 0" ]
    story "$@" --closed-for 3h
    [ "$(result energy_borrowed_kwh) $(result energy_overnight_kwh)" = "4 6" ]
    story "$@" --closed-for 12h
    [ "$(result energy_borrowed_kwh) $(result energy_overnight_kwh)" = "0 10" ]
    # No night charges past --charge-to.
    story "$@" --closed-for 12h --charge-to 65%
    near "$(result energy_borrowed_kwh)" 3 1e-9
}
check "a night repays what its plugs can give" overnight

# office_hours HOURS: 6 km rides from 07:00 to 19:00, for so many hours in all.
office_hours() {
    awk 'BEGIN { print "'$TRIPS'"
        for (t = 7 * 3600; t < '"$1"' * 3600; t += 1800)
            if (t % 86400 >= 7 * 3600 && t % 86400 < 19 * 3600)
                print t "," 6000 * (n % 2) ",0," 6000 * (++n % 2) ",0" }' >trips.csv
}

nights() {
    set -- trips.csv --speed 10m/s --circuity 1 --battery 100kWh --plugs 1 --plug-power 7kW
    closed() {
        field closed_for_s taxisim run "$@" -t 1
    }
    office_hours 72
    [ "$(closed "$@")" = 43200 ]
    [ "$(closed "$@" --charging threshold)" = 0 ]
    [ "$(closed "$@" --to 24h) $(closed "$@" --to 12h)" = "43200 0" ]
    # A day takes 26 kWh, so one taxi that charges only at night is enough.
    [ "$(field taxis taxisim size "$@" --within 15m)" = 1 ]
    # A stray call leaves a night a night, among 30 requests in each open hour.
    { cat trips.csv && sed 1d trips.csv | sed 'p;p;p' && echo 93600,0,0,0,0; } >stray.csv
    [ "$(closed stray.csv --speed 10m/s --battery 100kWh --plugs 1)" = 43200 ]
    # Two and a half working days have earned two and a half nights.
    office_hours 61
    [ "$(closed "$@")" = 21600 ]
    # One day does not show that the service closes.
    office_hours 24
    [ "$(closed "$@")" = 0 ]
    exits 1 "lower --start-charge.*--closed-for" taxisim size "$@" --start-charge 80%
    [ "$(field taxis taxisim size "$@" --within 15m --start-charge 80% --closed-for 12h)" = 1 ]
}
check "a service that closes at night is sized with its last night" nights

off_duty() {
    file fleet x,y,battery_kwh,charge,shift_start,shift_end 0,0,60,0.8,07:00,19:00
    file sites x,y,plugs 0,0,1
    # Each day takes 24 kWh by 09:00, and ends with a ride that goes nowhere.
    file trips $TRIPS 25200,0,0,12000,0 28800,12000,0,0,0 36000,0,0,0,0 \
        111600,0,0,12000,0 115200,12000,0,0,0 122400,0,0,0,0
    set -- --charging threshold --warmup 0 --vehicles vehicles.csv
    story "$@" | grep '68400 off 0.4; 111600 occupied 0.4;'
    # At 6 kW that is 4 h; and the second night repays the second day.
    story "$@" --off-duty-power 6kW |
        grep '68400 off 0.4; 82800 off 0.8; 111600 occupied 0.8;.* 169200 off 0.8$'
    [ "$(result energy_off_duty_kwh) $(result energy_charged_kwh)" = "48 48" ]
    [ "$(result energy_borrowed_kwh) $(result peak_kw) $(result charging_share)" = "0 6 0" ]
    [ "$(column energy_charged_kwh vehicles.csv)" = 48 ]
    # At 1.5 kW each night gives 18 kWh, so each day borrows 6.
    story "$@" --off-duty-power 1.5kW | grep '68400 off 0.4; 111600 occupied 0.7;'
    near "$(result energy_borrowed_kwh)" 12 1e-6
    # The 12 kWh that are left last to 19:00 if 24 took until 16:40, not 11:40.
    for case in 39600,1 57600,0; do
        file trips $TRIPS 25200,0,0,6000,0 "${case%,*},6000,0,-12000,0" 66000,0,0,0,0
        file sites x,y,plugs -12000,0,1
        story --warmup 0 --off-duty-power 6kW
        [ "$(grep -c ,charging, events.csv)" = "${case#*,}" ]
    done
    exits 2 "give --off-duty-power" taxisim shifts --battery 60 --plugs 1 --closed-for 12h
    exits 2 "is for daily shifts" taxisim run --battery 60 --plugs 1 --off-duty-power 7kW
}
check "between shifts a taxi charges on its own plug, if it has one" off_duty

# Two shifts round the clock use 48 kWh a day, and their rests give 24 at 1 kW.
round_the_clock() {
    file fleet x,y,battery_kwh,shift_start,shift_end 0,0,200,06:00,18:00 0,0,200,18:00,06:00
    file sites x,y,plugs,kw 0,0,1,0.1
    awk 'BEGIN { print "'$TRIPS'"
        for (t = 0; t < 86400; t += 1800) print t "," 1000 * (n % 2) ",0," 1000 * (++n % 2) ",0" }' >trips.csv
    story --off-duty-power 1kW --charging threshold
    near "$(result energy_borrowed_kwh)" 24 2
    story --off-duty-power 7kW --charging threshold
    holds "$(result energy_borrowed_kwh) < 1"
    # No flat fleet can live on the public plug, but a plan needs none.
    taxisim shifts trips.csv $ARITHMETIC --battery 200kWh --chargers sites.csv --off-duty-power 7kW \
        --replications 2 | unwrapped | grep "A daily plan of .* on petrol, as the plugs can serve no such"
}
check "a rest repays a loan only once" round_the_clock

# The taxi plugs in with 6 kWh at 20:00 on a Saturday, and needs 7 h at 6 kW.
days_left_out() {
    file fleet x,y,battery_kwh,charge,shift_start 0,0,60,0.25,"2026-05-09 19:45"
    file sites x,y,plugs,kw 9000,0,1,6
    file trips $TRIPS "2026-05-09 19:45,0,0,9000,0" "2026-05-12 12:00,0,0,0,0" \
        "2026-05-16 12:00,9000,0,9000,0"
    story --charging threshold
    grep '^2026-05-10 03:00:00[.0]*,1,idle' events.csv
    story --charging threshold --days sat
    grep '^2026-05-16 03:00:00[.0]*,1,idle' events.csv
    near "$(result energy_charged_kwh)" 42 1e-6
}
check "days that are left out give no charge" days_left_out

overridden() {
    file trips $TRIPS 0,0,0,9000,0
    file fleet x,y,battery_kwh 0,0,60
    file sites x,y,plugs,kw 0,0,1,7 5,0,2,22
    set -- trips.csv --speed 10m/s --fleet fleet.csv --chargers sites.csv
    exits 2 "every row of sites.csv has its own" taxisim sweep "$@" --plug-power 7kW,50kW
    exits 2 "every row of --fleet has its own" taxisim sweep "$@" --battery 40kWh,80kWh
    taxisim run "$@" --format json | lacks plug_power -
    taxisim run "$@" | unwrapped | grep "3 plugs of 7 to 22 kW at 2 sites"
}
check "a setting that a file overrides throughout is not compared" overridden

booked() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.3 5000,0,60,0.7
    file sites x,y,plugs 0,0,1
    file trips $TRIPS,earliest_pickup 0,0,0,10000,0,1800
    story --patience 0 --charging threshold
    [ "$(statuses)" = 2 ]
    # A hail of 25 km would leave too little for the booking.
    file fleet x,y,battery_kwh,charge 0,0,60,0.7
    file trips $TRIPS,earliest_pickup 0,0,0,10000,0,3400 100,0,0,12500,0,
    story --patience 0 --charging threshold
    [ "$(statuses)" = -1 ]
}
check "a booking gets a taxi with the charge for it" booked

# audited [straight] OPTION...
audited() {
    [ "$1" = straight ] && lines=straight && shift || lines=
    taxisim run "$@" --warmup 0 --events events.csv --format json -o result.json
    python3 "$SOURCE/tests/shell/batteries.py" $lines
}

awk 'BEGIN { srand(1); print "request_time,earliest_pickup,origin_x,origin_y,dest_x,dest_y"
    for (i = 0; i < 1500; i++) { time = 4e4 * rand() ^ 2
        printf "%.3f,%s,%d,%d,%d,%d\n", time, i % 9 || !i ? "" : time + 2000,
            6e3 * rand(), 6e3 * rand(), 6e3 * rand(), 6e3 * rand() } }' >plane.csv

every_rule() {
    set -- plane.csv --speed 8m/s --circuity 1 --battery 8kWh --plug-power 12kW
    for rule in nearest fifo batch pool; do
        audited straight "$@" -t 50 --plugs 9 --dispatch $rule
        audited straight "$@" -t 30 --plugs 2 --dispatch $rule --charge-at 0% \
            --charge-to 100% --charging threshold --patience inf
        [ "$(result lost)" = 0 ]
    done
    audited straight "$@" -t 30 --plugs 5 --dispatch-program "$SOURCE/man/examples/nearest.py"
    awk 'BEGIN { print "x,y,shift_start,shift_end"
        for (i = 0; i < 80; i++) printf "3000,%d,%02d:00,%02d:10\n", 70 * i, i % 9, i % 9 + 3 }' >fleet.csv
    audited straight "$@" --fleet fleet.csv --plugs 4
}
check_with python3 "with every rule, bookings and shifts, the logs add up" every_rule

other_models() {
    awk 'BEGIN { srand(2); print "request_time,duration,origin_zone,dest_zone,distance_km"
        for (i = 0; i < 2000; i++) { a = int(9 * rand()); b = int(9 * rand())
            km = 1 + (a > b ? a - b : b - a)
            print 20 * i "," 120 * km ",z" a ",z" b "," km } }' >zones.csv
    file sites zone,plugs z2,4 z7,3
    audited zones.csv -t 50 --battery 20kWh --chargers sites.csv
    awk 'BEGIN { print "origin,destination,seconds"
        for (a = 0; a < 8; a++) print "z" a ",z" a + 1 ",120\nz" a + 1 ",z" a ",120" }' >links.csv
    audited zones.csv -t 50 --battery 20kWh --chargers sites.csv --travel-times links.csv
    cut -d, -f1-4 zones.csv >unmeasured.csv
    exits 1 "batteries need the lengths" taxisim run unmeasured.csv --battery 20kWh --plugs 1
}
check_with python3 "so they do in zones and on a graph" other_models

on_roads() {
    town_map >town.opl
    town_trips 1500 streets >trips.csv
    for rule in nearest pool; do
        audited trips.csv --roads town.opl -t 50 --battery 3kWh --plugs 12 --dispatch $rule
    done
}
check_with "python3 osmium" "and on roads" on_roads

# queue_of PLUGS KM: after each ride a taxi puts back what it used, at a minute a
# kilometre. Rides end at the site, at random and 150 s apart on average.
queue_of() {
    awk 'function draw() { seed = seed * 16807 % 2147483647; return -log(seed / 2147483647) }
        BEGIN { seed = 1; print "request_time,duration,distance_km,origin_x,origin_y,dest_x,dest_y"
            for (i = 0; i < 60000; i++) { time += 150 * draw()
                printf "%.3f,4000,%.4f,0,0,0,0\n", time, '"$2"' } }' >trips.csv
    awk 'BEGIN { print "x,y,battery_kwh,charge"; for (i = 0; i < 100; i++) print "0,0,400,0.5" }' >fleet.csv
    file sites x,y,plugs,kw "0,0,$1,60"
    story --charge-at 49.98% --charge-to 50% --charging threshold >/dev/null
    [ "$(result wait_max_s)" = 0 ]
}

site() {
    sed -n "/\"plugs\".*\"visits\"/s/.*\"$1\": \([^,}]*\).*/\1/p" result.json
}

erlang() {
    # Erlang C for a load of 4 on 6 plugs is 0.2848; such a wait is 300 s.
    queue_of 6 "10 * draw()"
    near "$(grep -c ,queued, events.csv) / 60000" 0.2848 0.015
    near "$(result charger_wait_mean_s)" 85.4 9
    near "$(site queue_mean)" "85.4 / 150" 0.06
    near "$(site utilisation)" "4 / 6" 0.01
    # One plug and charges of 90 s: 0.6 * 90 / (2 * 0.4) by Pollaczek-Khinchine.
    queue_of 1 1.5
    near "$(result charger_wait_mean_s)" 67.5 3
}
check "a site's queue agrees with Erlang's formula" erlang

SMALL="--city uniform --city-size 5km --rate 120 --length 4h --battery 60kWh"

sizes() {
    # Rides of about 3.4 km take over 70 kW, which one plug cannot give.
    exits 1 "With 1 plug, no fleet .* running its batteries down.*petrol" \
        taxisim size $SMALL --plugs 1,6 --replications 4 --format csv -o sizes.csv
    [ "$(column reached sizes.csv)" = "false true" ]
    petrol=$(field taxis taxisim size ${SMALL% --battery*} --replications 4)
    [ "$(column taxis_petrol sizes.csv)" = "$petrol $petrol" ]
    set -- $(column taxis_simulated sizes.csv) $(column energy_borrowed_kwh sizes.csv) \
        $(column energy_used_kwh sizes.csv)
    holds "$2 >= $petrol && $4 <= 0.01 * $6"
}
check "size passes no fleet on a loan, and sets it beside petrol" sizes

ends_low() {
    set -- --length 20h --battery 60kWh --plugs 20 --format json -o result.json
    taxisim run "$@" -t 330
    holds "$(result energy_borrowed_kwh) > 0.01 * $(result energy_used_kwh)"
    taxisim size "$@" --replications 2
    holds "$(result start_charge) < 0.47 && $(result taxis) < 1.15 * $(result taxis_petrol)"
    taxisim run "$@" -t "$(result taxis)" --start-charge "$(result start_charge)"
    holds "$(result energy_borrowed_kwh) < 0.01 * $(result energy_used_kwh)"
    for start in 0.3 0.9 1; do
        taxisim run "$@" -t 500 --length 1m --start-charge $start --events events.csv
        near "$(awk -F, 'NR > 1 && !seen[$2]++ { sum += $9 } END { print sum / 500 }' events.csv)" $start 0.003
    done
}
check "a period that ends after its peak starts as low as it ends" ends_low

obstacles() {
    file trips $TRIPS,wheelchair 0,0,0,9000,0,1 60,0,0,9000,0,1
    set -- taxisim size trips.csv --replications 2
    exits 1 "beyond the taxis' range" "$@" --battery 1kWh --plugs 1
    exits 1 "no seats" "$@" --seats 0
    exits 1 "raise --accessible" "$@" --accessible 0
}
check "size names what puts the target out of reach" obstacles

loans() {
    taxisim run $SMALL --plugs 1 -t 300 | tr -s ' \n' ' ' | grep "100% .*on borrowed energy"
    taxisim sweep $SMALL --plugs 1,6 -t 300 --cost-per-hour 1 --replications 2 |
        tr -s ' \n' ' ' | grep "cheapest setting .* is 6 plugs"
    # A short run charges as much as it uses, though no taxi is topped up.
    set -- taxisim run $SMALL --plugs 50 -t 400 --scale 10 --charging threshold --replications 3
    holds "$(field energy_borrowed_kwh "$@") <= 0"
    # So it does if a charge takes longer than the whole run.
    set -- taxisim run $SMALL --plugs 500 --plug-power 7 -t 500 --scale 10 --charging threshold
    holds "$(field energy_borrowed_kwh "$@") <= 0.03 * $(field energy_used_kwh "$@")"
}
check "starting charges flatter no run" loans

# sites_of HEADER ROW...: "PLUGS KW" for each site.
sites_of() {
    file sites "$@"
    taxisim run trips.csv -t 1 --battery 60 --chargers sites.csv --format json |
        sed -n 's/.*"plugs": \([^,]*\), "kw": \([^,]*\),.*/\1 \2/p' | paste -sd, -
}

site_files() {
    file trips request_time,duration,origin_lat,origin_lon,dest_lat,dest_lon 0,300,40.7,-74,40.71,-74
    [ "$(sites_of station_id,lat,lon,charger_count,charger_id a,40.7,-74,2000,DCFC \
        a,40.7,-74,9,GAS_PUMP b,40.7,-74,3,LEVEL_2 c,40.7,-74,0,DCFC)" = "2000 50,3 7.2" ]
    [ "$(sites_of 'Our depots' '' 'Name;Latitude;Longitude;Plugs;Power (kW)' \
        'a;40,7;-74;2;7,4' 'b;40,7;-74;1;22 kW' 'c;40,7;-74;4;')" = "2 7.4,1 22,4 50" ]
    file sites lat,lon,plugs 40.7,-74,2 40.7,-74,two
    set -- taxisim run trips.csv --battery 60 --chargers sites.csv
    exits 1 "sites.csv:3: 'two' is not a number of plugs" "$@"
    file sites lat,lon,plugs,kw 40.7,-74,2,50000
    exits 1 "sites.csv:2: '50000' is not a plug's kW" "$@"
    file sites lat,lon,kw 40.7,-74,50
    exits 1 "need the columns plugs" "$@"
    file sites lat,lon,plugs -74,40.7,2
    exits 1 "lat and lon swapped" "$@"
    file sites lat,lon,plugs 40.7,-74,2 40.7,74,2
    exits 1 "sites.csv:3: site 2 is over 200 km from the trips" "$@"
    exits 2 "takes one file" "$@" --chargers sites.csv
    file sites lat,lon,plugs 40.7,-74,0
    exits 2 "has no plugs" "$@"
    exits 2 "sites.csv" "$@" -o sites.csv
    file fleet lat,lon,charge 40.7,-74,80
    exits 1 "fleet.csv:2: '80' is not a charge" taxisim run trips.csv --battery 60 --plugs 1 --fleet fleet.csv

    file trips request_time,duration,origin_zone,dest_zone,distance_km 0,300,7,9,2
    [ "$(sites_of charging_station_id,charging_units,node_index '2,7.5:2;15.0:1,7' \
        '3,7.5:3;15.0:0,9')" = "2 7.5,1 15,3 7.5" ]
    file sites charging_units,node_index 50,7
    exits 1 "sites.csv:2: '50' is not kW and plugs" "$@"
}
check "files of sites, as people, HIVE and FleetPy write them" site_files

placed_plugs() {
    awk 'BEGIN { print "'$TRIPS'"
        for (i = 0; i < 400; i++) print 60 * i ",0,0," (i % 2 ? 8000 : -2000) "," i % 3 }' >trips.csv
    taxisim run trips.csv --battery 60 --plugs 8 --format json >result.json
    grep '"x": 8000, "y": 1, "plugs": 6' result.json
    grep '"x": -2000, "y": 1, "plugs": 2' result.json
}
check "plugs are shared out by where driving ends" placed_plugs

usage_errors() {
    exits 2 "give --plugs N or --chargers FILE" taxisim run --battery 60kWh
    exits 2 "must be at least 1" taxisim run --battery 60kWh --plugs 0
    exits 2 "give --battery" taxisim run --plugs 4
    exits 2 "must be below --charge-to" taxisim sweep --battery 60 --plugs 4 --charge-at 20%,80%
    exits 2 "such as 18kWh/100km" taxisim run --battery 60 --plugs 4 --consumption 0.2
    exits 2 "cannot be used together" taxisim run --battery 60 --plugs 4 --chargers sites.csv
    file fleet x,y,battery_kwh 0,0,60
    exits 2 "nowhere to charge" taxisim run --fleet fleet.csv
}
check "a battery with no plug is a usage error" usage_errors

sharded() {
    set -- taxisim sweep $SMALL -t 30 --plugs 2,4 --charging lull,threshold --replications 2
    "$@" --shard 1/2 -o 1.shard
    "$@" --shard 2/2 -o 2.shard
    for format in text csv; do
        "$@" --format $format -j 1 >whole
        taxisim merge 1.shard 2.shard --format $format | cmp - whole
    done
}
check "shards keep the electric settings and results" sharded

planned() {
    taxisim shifts $SMALL --plugs 4 --shift-length 2h --replications 3 --format json >result.json
    holds "$(result energy_used_kwh) > 200 && $(result energy_borrowed_kwh) <= 0.01 * $(result energy_used_kwh)"
}
check "a plan of shifts borrows nothing either" planned

reported() {
    file sites name,x,y,plugs '<b>Depot,2500,2500,3'
    taxisim run $SMALL --chargers sites.csv --report run.html
    taxisim size $SMALL --plugs 3,6 --replications 2 --report size.html
    for page in run.html size.html; do
        grep -c -e '>Charge in the batteries<' -e '>Power drawn<' -e '>Charging sites' $page | grep 3
    done
    grep '&lt;b&gt;Depot' run.html
    grep 'on petrol' size.html
    taxisim sweep ${SMALL% *} 40kWh,60kWh --plugs 3 --replications 2 --report sweep.html
}
check "the report shows charge, power and sites" reported

without() {
    taxisim run --length 1h --events events.csv --format json -o result.json
    [ "$(result energy_used_kwh) $(result charging_share)" = "null 0" ]
    lacks 'battery_kwh\|by_charger' result.json
    taxisim run --length 1h >summary
    lacks 'harg\|Energy' summary
}
check "a run with no batteries says nothing of them" without
