# Repositioning, on demand whose needs can be worked out by hand.
. "$SOURCE/tests/shell/tap"

# trips PROGRAM: the awk program calls trip(time, x, y, to_x, to_y).
trips() {
    awk 'function trip(t, x, y, u, v) { print t "," x "," y "," u "," v }
        BEGIN { print "request_time,origin_x,origin_y,dest_x,dest_y"
        '"$1"' }' >trips.csv
}

simulate() {
    taxisim run trips.csv --speed 10m/s "$@"
}

# The hours that taxis spend repositioning, and the times that one sets off.
hours_moving() {
    awk "BEGIN { print $(field reposition_share "$@") * $(field taxi_hours "$@") }"
}

moves() {
    "$@" --events events.csv >/dev/null
    grep -c ',reposition,' events.csv || :
}

# A ride of 10 minutes each 30 s keeps 20 taxis carrying and 20 driving back,
# and 600 such rides take 100 hours of driving back.
one_way() {
    trips 'for (i = 0; i < 600; i++) trip(30 * i, 0, 0, 6000, 0)'
    holds "$(field service_level simulate -t 60 --reposition stay) < 0.2"
    for dispatch in nearest fifo batch; do
        holds "$(field service_level simulate -t 60 --dispatch $dispatch) > 0.95"
    done
    hours=$(hours_moving simulate -t 60)
    holds "$hours > 85 && $hours < 110"
}
check "a one-way flow is met by driving back once for each ride" one_way

# The airport is 40 minutes out, beyond any rider's patience. A ride from it
# each 2 minutes takes 40 taxis, and the town's short rides take 4 more.
far_airport() {
    trips 'for (i = 0; i < 480; i++) {
        trip(120 * i, 24000, 0, 0, 0)
        trip(120 * i + 20, 0, 0, 1000, 0)
        trip(120 * i + 80, 1000, 0, 0, 0) }'
    holds "$(field served_share simulate -t 65 --reposition stay) < 0.75"
    holds "$(field service_level simulate -t 65 --warmup 2h) > 0.98"
}
check "a far airport has taxis on the way before its riders call" far_airport

# Each ride leaves a taxi where the next in the other direction begins.
balanced() {
    trips 'for (i = 0; i < 600; i++) {
        trip(60 * i, 0, 0, 9000, 0); trip(60 * i + 30, 9000, 0, 0, 0) }'
    holds "$(field service_level simulate -t 60) == 1"
    holds "$(moves simulate -t 60) <= 15"
}
check "balanced demand causes almost no driving" balanced

# One taxi can be back long before each call, and never needs a second trip.
thin() {
    trips 'for (i = 0; i < 5; i++) trip(7200 * i, 0, 0, 6000, 0)'
    holds "$(field taxis taxisim size trips.csv --speed 10m/s) <= 2"
    holds "$(moves simulate -t 100) <= 5"
}
check "five requests need few taxis, and move few" thin

after_the_last_request() {
    trips 'for (i = 0; i < 100; i++) trip(30 * i, 0, 0, 6000, 0)'
    holds "$(moves simulate -t 60) > 0"
    # shellcheck disable=SC2016 # awk's fields
    awk -F, '/,reposition,/ && $1 > 2970 { exit 1 }' events.csv
}
check "no taxi sets off once demand has ended" after_the_last_request

# The only taxis are three hours away, so riders are lost until they come.
stranded() {
    trips 'for (i = 0; i < 60; i++) trip(600 * i, 0, 0, 100, 0)'
    printf 'x,y\n108000,0\n0,108000\n' >fleet.csv
    lost=$(field lost simulate --fleet fleet.csv)
    holds "$lost >= 17 && $lost <= 19"
}
check "taxis stranded far away come to riders who are being lost" stranded

# The nearer taxi would need 30 minutes, and has 20 left.
shifts() {
    trips 'for (i = 0; i < 20; i++) trip(600 * i, 0, 0, 100, 0)'
    printf 'x,y,shift_start,shift_end\n18000,0,0,1200\n0,24000,0,20000\n' >fleet.csv
    holds "$(moves simulate --fleet fleet.csv) == 1"
    grep ',2,reposition,' events.csv
}
check "a taxi is not sent where its shift would not take it" shifts

# From "island" there is no way back, so its taxis must be passed over.
one_way_links() {
    printf '%s\n' origin,destination,seconds town,suburb,600 suburb,town,1200 \
        town,island,60 >links.csv
    awk 'BEGIN { print "request_time,origin,destination"
        for (i = 0; i < 100; i++) print 300 * i ",town," (i == 3 ? "island" : "suburb") }' >trips.csv
    set -- taxisim run trips.csv --travel-times links.csv -t 16 --warmup 0
    holds "$(field served "$@" --reposition stay) == 16"
    holds "$(field service_level "$@") == 1"
}
check "spare taxis follow the links, and those with no route stay" one_way_links
