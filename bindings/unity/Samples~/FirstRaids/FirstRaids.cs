// Plays a few raids. In Unity, call FirstRaids.Play(Debug.Log) from any script.

using System;
using Minmaxer;

public static class FirstRaids
{
    const string Config = "policy = \"adaptive\"";

    static readonly Room[] Rooms =
    {
        new Room("street", 0, 0, 0, patrol: false), new Room("hall", 9, 0, 0), new Room("vault", 18, 0, 0),
    };

    static readonly (string, string)[] Links = { ("street", "hall"), ("hall", "vault") };

    public static void Play(Action<string> print)
    {
        string save = null;
        foreach (Outcome outcome in new[] { Outcome.Caught, Outcome.Caught, Outcome.Escaped, Outcome.Escaped })
        {
            using (var director = new Director(Config, save))
            {
                RaidPlan plan = director.StartRaid("bank", guards: 1, rooms: Rooms, links: Links);
                string route = string.Join(" and ", plan.Guards[0].Rooms);
                print($"Level {plan.Level:0.00}: a guard walks between {route} at {2 * plan.Number("speed"):0.00} m/s.");

                director.Activity("vault", Actions.Safe, seconds: 30);
                Pace pace = director.Tick(31, "vault", seen: outcome == Outcome.Caught, guardDistance: 6);
                print("  " + pace.Why[1].Text);

                foreach (Reason reason in director.EndRaid(outcome, carried: 5000).Why) print("  " + reason.Text);
                save = director.Save();
            }
        }
    }
}
