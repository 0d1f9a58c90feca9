// The starter story from C#: Game STORY
using System;
using static Storyhelm;

static class Game {
    static void Main(string[] arguments) {
        Check(storyhelm_open(arguments[0], "{\"seed\": 7}", out IntPtr session));
        foreach (string point in new[] { "stopped_clock", "read_letter", "see_magpie", "find_key", "wind_clock" }) {
            bool settled = false;
            for (int frame = 0; frame < 6 && !settled; frame++) Check(storyhelm_think_us(session, 1000, out settled));
            Check(storyhelm_commit(session, out uint action));
            if (action != Pass) {
                Check(storyhelm_name(session, Actions, action, out IntPtr name));
                Console.WriteLine("the world: " + Text(name));
            }
            Check(storyhelm_number(session, PlotPoints, point, out uint number));
            Check(storyhelm_report(session, number, out bool ended));
            Console.WriteLine("the player: " + point);
        }
        Check(storyhelm_request(session, "{\"op\": \"score\"}", out IntPtr reply));
        Console.WriteLine(Text(reply));
        storyhelm_close(session);
    }
}
