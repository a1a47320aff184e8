// Runs the sample and checks the binding outside Unity, which ignores folders that end in a tilde.

using System;
using System.Globalization;
using Minmaxer;

static class Checks
{
    static void Require(bool holds, string what)
    {
        if (!holds) throw new Exception("failed: " + what);
    }

    static string CodeOf(Action action)
    {
        try { action(); }
        catch (DirectorException error) { return error.Code; }
        return "no error";
    }

    static void Main()
    {
        FirstRaids.Play(Console.WriteLine);

        // A language with decimal commas must not change the JSON.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        const string name = "Склад \"金庫\" \\ \n \u0001 🗝";
        var rooms = new[] { new Room(name, 0.5, 1e-7, -3) };
        string save;
        using (var director = new Director())
        {
            int logged = 0;
            director.Logged += line => logged++;
            Require(director.Equip("lockpick", 3) == 0.8 + 0.3, "rank");
            Require(director.NextOrder().Sum == 100000, "the first order");
            RaidPlan plan = director.StartRaid(name, 1, rooms);
            Require(plan.Rooms[0].Id == name && plan.Rooms[0].Source == Source.None, "any text comes back whole");
            Require(plan.Number("speed") == 1 && !plan.Switch("notices_doors"), "parameters");
            Require(director.Activity(name, Actions.Drawer, 1.5) == 0.25, "points");
            Require(director.Tick(2, name, seen: true).Intensity == 0.5, "intensity");
            Require(CodeOf(() => director.Activity("attic", Actions.Loot, 2)) == "unknown_room", "a refusal");
            Require(CodeOf(() => director.Tick(double.NaN, name)) == "bad_field", "a number that JSON lacks");
            Require(director.EndRaid(Outcome.Caught).Vigilance == 5, "vigilance");
            Require(logged == 6, "only accepted events are logged");
            save = director.Save();
        }
        using (var director = new Director(null, save))
        {
            Require(director.GetStatus().Vigilance[name] == 5, "the save");
            Require(director.StartRaid(name, 1, rooms).Rooms[0].Weight == 0.25, "a remembered room");
        }
        Require(CodeOf(() => new Director("polcy = 1")) == "bad_config", "a bad config");
        Require(CodeOf(() => new Director(null, "")) == "bad_save", "an empty save");
        Console.WriteLine("The C# binding passes its checks.");
    }
}
