"""Times icepool on the distribution of attacks to kill, for an even chance to deal 1..MAX_HIT.

Arguments: HEALTH MAX_HIT ATTACKS. Each line on standard input asks for one timed answer.
"""

import json
import sys
import time

try:
    from icepool import Die
except ImportError as error:
    print(error)
    sys.exit(1)

health, max_hit, attacks = map(int, sys.argv[1:])


def chances_of_death():
    # Many times faster than icepool's own time_to_sum.
    attack = Die({0: max_hit} | {damage: 1 for damage in range(1, max_hit + 1)})
    dealt = Die([0])
    chances = []
    for _ in range(attacks):
        dealt = (dealt + attack).clip(max_outcome=health)
        chances.append(dealt.quantity(health) / dealt.denominator())
    return chances


print("ready", flush=True)
for _ in sys.stdin:
    start = time.process_time()
    dead_by = chances_of_death()
    print(json.dumps({"seconds": time.process_time() - start, "dead_by": dead_by}), flush=True)
