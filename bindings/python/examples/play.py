"""The starter story: python play.py STORY"""

import sys

import storyhelm

session = storyhelm.Session(sys.argv[1], seed=7)
for plot_point in ["stopped_clock", "read_letter", "see_magpie", "find_key", "wind_clock"]:
    if action := session.decide():
        print("the world:", action)
    session.happened(plot_point)
    print("the player:", plot_point)
print(session.request({"op": "score"}))
