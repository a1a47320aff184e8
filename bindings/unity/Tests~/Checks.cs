// Runs the sample and checks the binding outside Unity, which ignores folders that end in a tilde.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using Minmaxer;

static class Checks
{
    static void Require(bool holds, string what)
    {
        if (!holds) throw new Exception("failed: " + what);
    }

    static Status StatusIn(string saveFile)
    {
        using (var director = new Director(null, File.ReadAllText(PathOf(saveFile)))) return director.GetStatus();
    }

    static string PathOf(string file) => Path.Combine(UnityEngine.Application.persistentDataPath, file);

    static string CodeOf(Action action)
    {
        try { action(); }
        catch (DirectorException error) { return error.Code; }
        return "no error";
    }

    static Action MessageOf(DirectorBehaviour component, string name) =>
        (Action)Delegate.CreateDelegate(typeof(Action), component, name);

    static void CheckSurvival()
    {
        using (var director = new Director(Director.ConfigOf(Preset.Survival), ""))
        {
            Require(director.StartAttempt("cellar").Number("enemy_damage") == 1, "an empty save is a new game");
            var have = new Amounts { ["health"] = 60, ["ammo"] = 3 };
            Pace first = director.Tick(5, guardDistance: double.PositiveInfinity, have: new Amounts { ["ammo"] = 3 }, player: "キム");
            Require(first.Intensity == 0, "an infinite distance is no enemy");
            var ammo = new Amounts { ["ammo"] = 3 };
            director.Tick(5, have: ammo, threats: 0, player: "キム");
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 0; tick < 1000; tick++) director.Tick(5 + tick / 1000.0, have: ammo, threats: 0, player: "キム");
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Require(allocated == 0, $"1,000 ticks allocate nothing, not {allocated} bytes");
            Require((double)first.Why[1].Values["t"] > 5.99, "the reasons are those of the last tick");
            Require(director.Supply(6, new Amounts { ["ammo"] = 9 }, have).Give["ammo"] == 9, "a supply");
            Require(CodeOf(() => director.Tick(7, have: new Amounts { ["mana"] = 1 })) == "bad_field", "an unknown resource");
            Require(director.SetMode("easy").Level < 0 && director.GetStatus().Mode == "easy", "a mode");
        }
    }

    static void CheckComponent(string folder)
    {
        UnityEngine.Application.persistentDataPath = folder;
        var seen = new List<string>();
        var component = new DirectorBehaviour { logFile = "unity.jsonl" };
        component.difficultyChanged.AddListener(difficulty => seen.Add(difficulty.Level < 0 ? "easier" : "start"));
        component.directiveChanged.AddListener(directive => seen.Add(directive.ToString()));
        component.StartAttempt("cellar");
        component.Have["health"] = 10;
        component.Threats = 2;
        Action update = MessageOf(component, "Update");
        for (int frame = 0; frame < 400; frame++) update();
        component.Lose(0.4f);
        MessageOf(component, "OnDestroy")();
        Require(string.Join(" ", seen).StartsWith("start Withdraw easier"), "the events: " + string.Join(" ", seen));

        var restarted = new DirectorBehaviour();
        restarted.StartAttempt("cellar");
        Require(restarted.Difficulty.Number("enemy_damage") < 1, "a death outlasts a restart");
        Require(File.ReadAllText(Path.Combine(folder, "unity.jsonl")).Contains("\"event\":\"log\""), "the log's heading");
    }

    static void CheckAnotherSlotIsNotOverwritten()
    {
        var component = new DirectorBehaviour { saveFile = "second.json" };
        component.SetMode("hard");
        component = new DirectorBehaviour { saveFile = "first.json" };
        component.SetMode("easy");
        component.saveFile = "second.json";
        component.StartAttempt("cellar");
        component.Win();
        Require(StatusIn("first.json").Mode == "easy" && StatusIn("second.json").Mode == "hard", "each slot is its own game");
    }

    static void CheckFoldersAreMade()
    {
        var component = new DirectorBehaviour { saveFile = "slot/director.json", logFile = "logs/play.jsonl" };
        component.SetMode("easy");
        Require(File.Exists(PathOf(component.saveFile)) && File.Exists(PathOf(component.logFile)), "files in new folders");
    }

    static void CheckTheGameGoesOnWithoutItsFiles()
    {
        File.WriteAllText(PathOf("no folder"), "");
        var component = new DirectorBehaviour { saveFile = "no folder/director.json", logFile = "no folder/play.jsonl" };
        component.StartAttempt("cellar");
        component.Lose(0);
        string errors = string.Join("\n", UnityEngine.Debug.Errors);
        Require(errors.Contains("director.json") && errors.Contains("play.jsonl"), "both files are reported: " + errors);
    }

    static void CheckOnlyALogWithRoomIsAddedTo()
    {
        File.WriteAllText(PathOf("notes.txt"), "my notes");
        File.WriteAllText(PathOf("full.jsonl"), "{\"event\":\"status\"}\n");
        using (FileStream full = File.OpenWrite(PathOf("full.jsonl"))) full.SetLength(128L << 20);
        foreach (string name in new[] { "notes.txt", "full.jsonl" })
        {
            long before = new FileInfo(PathOf(name)).Length;
            new DirectorBehaviour { saveFile = "", logFile = name }.StartAttempt("cellar");
            Require(new FileInfo(PathOf(name)).Length == before, name + " is left alone");
            Require(string.Join("\n", UnityEngine.Debug.Errors).Contains(name), name + " is reported");
        }
    }

    static void CheckADamagedSaveIsNamed()
    {
        File.WriteAllText(PathOf("damaged.json"), "{");
        var component = new DirectorBehaviour { saveFile = "damaged.json" };
        string message = "";
        try { component.StartAttempt("cellar"); }
        catch (DirectorException error) { message = error.Code + " " + error.Message; }
        MessageOf(component, "OnDestroy")();
        Require(message.StartsWith("bad_save " + PathOf("damaged.json")), "a damaged save is named: " + message);
        Require(File.ReadAllText(PathOf("damaged.json")) == "{", "a damaged save is left alone");
    }

    // A phone kills a game without any OnDestroy.
    static void CheckDirectCallsAreSaved()
    {
        var component = new DirectorBehaviour { saveFile = "heist.json", preset = Preset.Heist };
        component.Director.NextOrder();
        Require(File.Exists(PathOf("heist.json")) && StatusIn("heist.json").Orders == 1, "an order is saved");
        component.Director.StartRaid("bank", 1, new[] { new Room("hall", 0, 0, 0) });
        Require(StatusIn("heist.json").InRaid, "the start of a raid is saved");
        component.Director.Send("{\"event\": \"raid_end\", \"outcome\": \"caught\"}");
        Require(!StatusIn("heist.json").InRaid, "the end of a raid is saved");
    }

    static void CheckTicksStopAfterADirectEnd()
    {
        var component = new DirectorBehaviour { saveFile = "" };
        component.StartAttempt("cellar");
        component.Director.EndRaid(Outcome.Aborted);
        Action update = MessageOf(component, "Update");
        for (int frame = 0; frame < 20; frame++) update();
        Require(component.Pace == null, "no tick between attempts");
    }

    static void CheckAnIndentedEventIsLoggedOnOneLine()
    {
        using (var director = new Director())
        {
            string last = null;
            director.Logged += line => last = line;
            director.Send("{\r\n  \"event\": \"status\"\n}");
            Require(last.Contains("status") && last.IndexOfAny(new[] { '\r', '\n' }) < 0, "one line: " + last);
        }
    }

    static void Main(string[] arguments)
    {
        CheckSurvival();
        CheckComponent(arguments[0]);
        CheckAnotherSlotIsNotOverwritten();
        CheckFoldersAreMade();
        CheckTheGameGoesOnWithoutItsFiles();
        CheckOnlyALogWithRoomIsAddedTo();
        CheckADamagedSaveIsNamed();
        CheckDirectCallsAreSaved();
        CheckTicksStopAfterADirectEnd();
        CheckAnIndentedEventIsLoggedOnOneLine();
        FirstRaids.Play(Console.WriteLine);

        // A language with decimal commas must not change the JSON.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        const string name = "Склад \"金庫\" \\ \n \u0001 🗝";
        var rooms = new[] { new Room(name, 0.5, 1e-7, -3) };
        string save;
        using (var director = new Director("policy = \"paper\""))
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
            Require(logged == 7, "a heading and the accepted events are logged");
            save = director.Save();
        }
        using (var director = new Director(null, save))
        {
            Require(director.GetStatus().Vigilance[name] == 5, "the save");
            Require(director.GetStatus().Level == 0, "the save keeps its policy");
            Require(director.StartRaid(name, 1, rooms).Rooms[0].Weight == 0.25, "a remembered room");
        }
        Require(CodeOf(() => new Director("polcy = 1")) == "bad_config", "a bad config");
        Require(CodeOf(() => new Director(null, "{")) == "bad_save", "a damaged save");
        Console.WriteLine("The C# binding passes its checks.");
    }
}
