// The first position in [begin, end) of the input `sorted` that holds `value` or more, else `end`.
uint lower_bound(uint begin, uint end, uint value) {
    while (begin < end) {
        uint middle = (begin + end) / 2u;
        bool is_below = sorted(middle) < value;
        begin = is_below ? middle + 1u : begin;
        end = is_below ? end : middle;
    }
    return begin;
}
