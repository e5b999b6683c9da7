# The installed library beside SimPy, and from C++. Run as peers.sh is.
. "$SOURCE/tests/shell/tap"
prefix=${BUILD%/bin}
flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs taxisim)

# SimPy's models draw from the same streams, as a language binding would.
binding() {
    cc -shared -o libtaxisim.so -Wl,--whole-archive "$prefix/lib/libtaxisim.a" \
        -Wl,--no-whole-archive $flags
}
check "the whole library makes a shared object" binding

# As the manual tells a library user to.
build_example() {
    cc -o "$1" "$prefix/share/doc/taxisim/examples/$1.c" $flags
}

simpy() {
    /usr/bin/python3 "$SOURCE/tests/peers/simpy_examples.py" "$@"
}

cleanly() {
    valgrind -q --error-exitcode=9 --leak-check=full "$@"
}

callbacks() {
    build_example callbacks
    c++ -o reference "$SHARED/reference/callbacks.cpp"
    ./reference >wanted
    ./callbacks | cmp - wanted
}
check "the callback example equals the C++ program" callbacks

like_simpy() {
    build_example "$1"
    simpy "$1" >wanted
    cleanly "./$1" >got
    cmp got wanted
}
for model in bank machine_shop; do
    check "$model equals SimPy's, under Valgrind" like_simpy $model
done

like_simpy_on_any_seed() {
    build_example "$1"
    simpy "$1" ./libtaxisim.so $(seq 200) >wanted
    for seed in $(seq 200); do "./$1" "$seed"; done >got
    cmp got wanted
    cleanly "./$1" >got
    cmp got "$SOURCE/tests/data/$1.txt"
}
for model in car_wash gas_station cinema; do
    check "$model equals SimPy's on 200 seeds" like_simpy_on_any_seed $model
done

exceptions() {
    c++ -std=c++17 "$@" -o exceptions "$SOURCE/tests/library/exceptions.cpp" $flags
    [ "$(./exceptions)" = "clear clear a:a b:b " ]
    [ "$(./exceptions callback)" = "clear clear a:a b:b main:escaped" ]
    ulimit -c 0
    exits 134 "terminate called" ./exceptions process
}
check "each C++ process keeps its own exceptions" exceptions
check "and reads no freed memory" cleanly ./exceptions
check "likewise when linked statically" exceptions -static
