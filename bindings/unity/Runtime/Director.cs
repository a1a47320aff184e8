// The minmaxer director for C#. This one file needs no packages, only the native library minmaxer_director_ffi.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Minmaxer
{
    /// <summary>One player's game. One thread at a time may use it. A call that throws has changed nothing.</summary>
    public sealed class Director : IDisposable
    {
        readonly Native.Handle handle;
        readonly Dictionary<string, Native.Text> names = new Dictionary<string, Native.Text>();
        readonly Native.Amount[] amounts = new Native.Amount[Native.MostResources];
        Action<string> logged;
        Pace pace;

        /// <summary>Gets the lines of a playtest log: at once a heading with the config, then each accepted event.</summary>
        public event Action<string> Logged
        {
            add
            {
                value?.Invoke(Native.Take(Native.mmd_log_heading(handle, out IntPtr line), line));
                logged += value;
            }
            remove { logged -= value; }
        }

        // Gets the name of each accepted event after which the save should be written.
        internal event Action<string> SaveDue;

        /// <param name="config">TOML text. With null, a save keeps its own config, and a new game is a heist.</param>
        /// <param name="save">Text from <see cref="Save"/>. Null or an empty text means a new game.</param>
        public Director(string config = null, string save = null)
        {
            if (Native.mmd_abi_version() != Native.AbiVersion)
                throw new DirectorException("internal", "the native library is of another version");
            byte[] configBytes = Native.Bytes(config);
            byte[] saveBytes = Native.Bytes(string.IsNullOrWhiteSpace(save) ? null : save);
            int status = Native.mmd_new(
                configBytes, Native.Length(configBytes), saveBytes, Native.Length(saveBytes), out handle, out IntPtr error);
            Native.Take(status, error);
        }

        /// <summary>A built-in config as TOML.</summary>
        public static string ConfigOf(Preset preset)
        {
            byte[] name = Native.Bytes(preset.ToString());
            return Native.Take(Native.mmd_preset(name, Native.Length(name), out IntPtr config), config);
        }

        /// <summary>Opens an attempt at a checkpoint, in a game without rooms.</summary>
        public RaidPlan StartAttempt(string location) => StartRaid(location);

        /// <summary>Says what a crate or a fallen enemy should hold, given the most that it could.</summary>
        public Gifts Supply(double seconds, Amounts offers, Amounts have = null, string player = null) =>
            new Gifts(Ask("supply", new Fields
            {
                ["t"] = seconds, ["offers"] = offers?.ToFields(), ["have"] = have?.ToFields(), ["player"] = player,
            }));

        /// <summary>Closes the attempt. <paramref name="progress"/> is how much of the way the player came, from 0 to 1.</summary>
        public Debrief EndAttempt(bool won, Amounts have = null, double? progress = null) =>
            new Debrief(Ask("raid_end", new Fields
            {
                ["outcome"] = won ? "won" : "lost", ["have"] = have?.ToFields(), ["progress"] = progress,
            }));

        /// <summary>Changes to one of the config's modes, at any time.</summary>
        public Difficulty SetMode(string name) => new Difficulty(Ask("mode", new Fields { ["name"] = name }));

        /// <summary>Sets the level of a kind of equipment, and returns the player's rank.</summary>
        public double Equip(string kind, int level) =>
            (double)Ask("equip", new Fields { ["kind"] = kind, ["level"] = level })["rank"];

        /// <summary>Issues the next order, to be met within some raids by a player with some stock put by.</summary>
        public Order NextOrder(int raids = 3, double stock = 0) =>
            new Order(Ask("order", new Fields { ["raids"] = raids, ["stock"] = stock }));

        /// <summary>Opens a raid, and says how to play it. Without rooms, the config needs rooms.required = false.</summary>
        public RaidPlan StartRaid(
            string location, int guards = 0, IEnumerable<Room> rooms = null,
            IEnumerable<(string, string)> links = null, string guardStart = null) =>
            new RaidPlan(Ask("raid_start", new Fields
            {
                ["location"] = location,
                ["guards"] = guards,
                ["rooms"] = rooms?.Select(room => room.ToFields()),
                ["links"] = (links ?? new (string, string)[0]).Select(link => new[] { link.Item1, link.Item2 }),
                ["guard_start"] = guardStart,
            }));

        /// <summary>Notes one of <see cref="Actions"/> or of the config's own, and returns the room's points.</summary>
        public double Activity(string room, string action, double seconds) =>
            (double)Ask("activity", new Fields { ["room"] = room, ["action"] = action, ["t"] = seconds })["points"];

        /// <summary>
        /// Says what idle enemies should do, and may change the level. While nothing but the intensity changes, it returns
        /// the same object and allocates nothing, unless the game is <see cref="Logged"/>. An infinite distance means no enemy.
        /// </summary>
        public Pace Tick(
            double seconds, string room = null, bool seen = false, bool alarm = false, double? guardDistance = null,
            Amounts have = null, int? threats = null, string player = null)
        {
            if (threats < 0) throw new DirectorException("bad_field", "`threats` must be 0 or more");
            int count = have == null ? 0 : have.Count;
            for (int index = 0; index < Math.Min(count, amounts.Length); index++)
                amounts[index] = new Native.Amount { resource = TextOf(have.NameAt(index)), amount = have.AmountAt(index) };
            var tick = new Native.Tick
            {
                t = seconds,
                enemyDistance = guardDistance ?? double.PositiveInfinity,
                room = TextOf(room),
                player = TextOf(player),
                threats = threats ?? -1,
                seen = (byte)(seen ? 1 : 0),
                alarm = (byte)(alarm ? 1 : 0),
            };
            Native.Take(Native.mmd_tick(handle, ref tick, amounts, (UIntPtr)count, out Native.Pace answer, out IntPtr error), error);
            if (pace == null || !pace.IsStill(answer)) pace = new Pace(this, answer);
            else pace.Follow(answer);
            logged?.Invoke(Json.Write(new Fields
            {
                ["event"] = "tick", ["t"] = seconds, ["room"] = room, ["seen"] = seen, ["alarm"] = alarm,
                ["guard_distance"] = double.IsInfinity(tick.enemyDistance) ? null : guardDistance,
                ["have"] = have?.ToFields(), ["threats"] = threats, ["player"] = player,
            }));
            return pace;
        }

        /// <summary>Closes the raid. <paramref name="carried"/> is the value in the bag, whether kept or lost.</summary>
        public Debrief EndRaid(Outcome outcome, bool alarm = false, double carried = 0) =>
            new Debrief(Ask("raid_end", new Fields
            {
                ["outcome"] = outcome.ToString().ToLowerInvariant(), ["alarm"] = alarm, ["carried"] = carried,
            }));

        /// <summary>The state of the game in brief.</summary>
        public Status GetStatus() => new Status(Ask("status", new Fields()));

        /// <summary>The whole state, an open raid included. Keep it apart from a save that dying reloads.</summary>
        public string Save() => Native.Take(Native.mmd_save(handle, out IntPtr save), save);

        /// <summary>Sends an event in JSON, and returns the reply in JSON.</summary>
        public string Send(string json) => Send(json, out _);

        /// <summary>Frees the native director.</summary>
        public void Dispose()
        {
            pace = null;
            handle.Dispose();
        }

        internal bool IsLatest(Pace candidate) => candidate == pace;

        internal Fields ExplainTick() => (Fields)Json.Read(Native.Take(Native.mmd_explain_tick(handle, out IntPtr text), text));

        // Each name is turned into UTF-8 only once.
        Native.Text TextOf(string name)
        {
            if (name == null) return default(Native.Text);
            if (!names.TryGetValue(name, out Native.Text text)) names[name] = text = handle.Keep(name);
            return text;
        }

        Fields Ask(string name, Fields fields)
        {
            fields["event"] = name;
            Send(Json.Write(fields), out Fields reply);
            return reply;
        }

        string Send(string json, out Fields reply)
        {
            byte[] bytes = Native.Bytes(json);
            string answer = Native.Take(Native.mmd_event(handle, bytes, Native.Length(bytes), out IntPtr text), text);
            bool isSaveDue = Native.mmd_save_due(handle) != 0;
            reply = (Fields)Json.Read(answer);
            var name = (string)reply["event"];
            if (name == "raid_start")
            {
                names.Clear();
                handle.ForgetTexts();
                pace = null;
            }
            // In JSON a line end is only ever white space, but in a log it would end the event.
            logged?.Invoke(json.Replace('\r', ' ').Replace('\n', ' '));
            if (isSaveDue) SaveDue?.Invoke(name);
            return answer;
        }
    }

    /// <summary>An event, config or save was refused, or the library failed.</summary>
    public sealed class DirectorException : Exception
    {
        /// <summary>The kind of fault, such as unknown_room or bad_save.</summary>
        public string Code { get; }

        internal DirectorException(string code, string message) : base(message) { Code = code; }
    }

    /// <summary>A built-in config: checkpoints with supplies, missions with retries, or raids with loot.</summary>
    public enum Preset { Survival, Missions, Heist }

    /// <summary>Amounts of the config's resources. Keep one and change it, so that nothing is allocated.</summary>
    public sealed class Amounts
    {
        readonly List<string> names = new List<string>();
        readonly List<double> amounts = new List<double>();

        public double this[string resource]
        {
            get { return Has(resource) ? amounts[names.IndexOf(resource)] : 0; }
            set
            {
                if (!Has(resource))
                {
                    names.Add(resource);
                    amounts.Add(0);
                }
                amounts[names.IndexOf(resource)] = value;
            }
        }

        public int Count => names.Count;

        public bool Has(string resource) => names.Contains(resource);

        internal string NameAt(int index) => names[index];

        internal double AmountAt(int index) => amounts[index];

        internal Fields ToFields() => names.ToDictionary(name => name, name => (object)this[name]);
    }

    /// <summary>The built-in actions.</summary>
    public static class Actions
    {
        public const string Enter = "enter", Door = "door", Hack = "hack", Alarm = "alarm";
        public const string Safe = "safe", Drawer = "drawer", Loot = "loot";
    }

    /// <summary>How a raid ended. An aborted one says nothing about skill.</summary>
    public enum Outcome { Escaped, Caught, Aborted }

    /// <summary>Where a raid is in its cycle of tension.</summary>
    public enum Phase { Build, Sustain, Fade, Relax }

    /// <summary>What to do with idle guards: nothing, send one to a room, or have them head away.</summary>
    public enum Directive { Hold, Press, Withdraw }

    /// <summary>Where a room's weight came from.</summary>
    public enum Source { Saved, Inferred, None }

    /// <summary>A room, with its centre in metres. Give the exit patrol: false.</summary>
    public sealed class Room
    {
        readonly string id;
        readonly double[] position;
        readonly bool patrol;

        public Room(string id, double x, double y, double z, bool patrol = true)
        {
            this.id = id;
            this.patrol = patrol;
            position = new[] { x, y, z };
        }

        internal Fields ToFields() => new Fields { ["id"] = id, ["pos"] = position, ["patrol"] = patrol };
    }

    /// <summary>One step of a decision: the rule, a sentence, and the values that went in.</summary>
    public sealed class Reason
    {
        public string Rule { get; }
        public string Text { get; }
        public IReadOnlyDictionary<string, object> Values { get; }

        internal Reason(Fields fields)
        {
            Rule = (string)fields["rule"];
            Text = (string)fields["text"];
            Values = (Fields)fields["values"];
        }
    }

    /// <summary>An answer that says how it was reached.</summary>
    public abstract class Decision
    {
        IReadOnlyList<Reason> why;

        public virtual IReadOnlyList<Reason> Why => why;

        internal Decision(Fields reply) { Explain(reply); }

        internal void Explain(Fields reply) { why = Json.List(reply["why"], fields => new Reason(fields)); }
    }

    /// <summary>A level, and the parameters at that level.</summary>
    public class Difficulty : Decision
    {
        readonly Fields parameters;

        public double Level { get; }

        /// <summary>A real or whole parameter, such as enemy_damage.</summary>
        public double Number(string name) => (double)parameters[name];

        /// <summary>An on-or-off parameter, such as hints.</summary>
        public bool Switch(string name) => (bool)parameters[name];

        internal Difficulty(Fields reply) : base(reply)
        {
            parameters = (Fields)reply["params"];
            Level = (double)reply["level"];
        }
    }

    /// <summary>What to put in a crate. Roll as usual for any resource that it does not have.</summary>
    public sealed class Gifts : Decision
    {
        public Amounts Give { get; } = new Amounts();

        internal Gifts(Fields reply) : base(reply)
        {
            foreach (var gift in (Fields)reply["give"]) Give[gift.Key] = (double)gift.Value;
        }
    }

    /// <summary>The next sum that the player must bring in.</summary>
    public sealed class Order : Decision
    {
        public long Number { get; }
        public double Rank { get; }
        public double Noise { get; }
        public double Multiplier { get; }
        public long Sum { get; }

        internal Order(Fields reply) : base(reply)
        {
            Number = (long)(double)reply["number"];
            Rank = (double)reply["rank"];
            Noise = (double)reply["noise"];
            Multiplier = (double)reply["multiplier"];
            Sum = (double)reply["sum"] < long.MaxValue ? (long)(double)reply["sum"] : long.MaxValue;
        }
    }

    /// <summary>How to play the raid that is starting.</summary>
    public sealed class RaidPlan : Difficulty
    {
        public int Vigilance { get; }
        public double BaseLevel { get; }
        /// <summary>Scale loot or score by this.</summary>
        public double Reward { get; }
        public IReadOnlyList<RoomWeight> Rooms { get; }
        /// <summary>The regular guards, then the extra ones.</summary>
        public IReadOnlyList<Guard> Guards { get; }

        internal RaidPlan(Fields reply) : base(reply)
        {
            Vigilance = (int)(double)reply["vigilance"];
            BaseLevel = (double)reply["base_level"];
            Reward = (double)reply["reward"];
            Rooms = Json.List(reply["rooms"], fields => new RoomWeight(fields));
            Guards = Json.List(reply["guards"], fields => new Guard(fields));
        }
    }

    /// <summary>How much of the player's past activity lies in a room.</summary>
    public sealed class RoomWeight
    {
        public string Id { get; }
        public double Weight { get; }
        /// <summary>Null at the end of a raid.</summary>
        public Source? Source { get; }

        internal RoomWeight(Fields fields)
        {
            Id = (string)fields["id"];
            Weight = (double)fields["weight"];
            if (fields.TryGetValue("source", out object source)) Source = Json.Name<Source>(source);
        }
    }

    /// <summary>A guard's orders. One that is not adapted keeps the game's own route.</summary>
    public sealed class Guard
    {
        public bool Extra { get; }
        public bool Adapted { get; }
        public IReadOnlyList<string> Rooms { get; }

        internal Guard(Fields fields)
        {
            Extra = (bool)fields["extra"];
            Adapted = (bool)fields["adapted"];
            Rooms = ((List<object>)fields["rooms"]).Cast<string>().ToList();
        }
    }

    /// <summary>The answer to a tick. Its intensity and reasons follow later ticks for as long as the rest stays the same.</summary>
    public sealed class Pace : Decision
    {
        readonly Director director;
        readonly byte[] roomBytes;
        bool isExplained = true;

        public double Intensity { get; private set; }
        public Phase Phase { get; }
        public Directive Directive { get; }
        /// <summary>With Press, a room next to the player's. Otherwise null.</summary>
        public string Room { get; }
        /// <summary>The new level and parameters, if this tick has changed them. Otherwise null.</summary>
        public Difficulty NewDifficulty { get; }

        /// <summary>Reading this allocates.</summary>
        public override IReadOnlyList<Reason> Why
        {
            get
            {
                if (!isExplained && director.IsLatest(this)) Explain(director.ExplainTick());
                isExplained = true;
                return base.Why;
            }
        }

        internal Pace(Director director, Native.Pace answer) : this(director, answer, director.ExplainTick()) { }

        Pace(Director director, Native.Pace answer, Fields reply) : base(reply)
        {
            this.director = director;
            Intensity = answer.intensity;
            Phase = (Phase)answer.phase;
            Directive = (Directive)answer.directive;
            roomBytes = new byte[(int)answer.room.length];
            if (answer.room.text != IntPtr.Zero)
            {
                Marshal.Copy(answer.room.text, roomBytes, 0, roomBytes.Length);
                Room = Encoding.UTF8.GetString(roomBytes);
            }
            reply["level"] = answer.level;
            if (answer.levelChanged != 0) NewDifficulty = new Difficulty(reply);
        }

        internal bool IsStill(Native.Pace answer)
        {
            if (NewDifficulty != null || answer.levelChanged != 0) return false;
            if (Phase != (Phase)answer.phase || Directive != (Directive)answer.directive) return false;
            if (roomBytes.Length != (int)answer.room.length) return false;
            for (int at = 0; at < roomBytes.Length; at++)
                if (roomBytes[at] != Marshal.ReadByte(answer.room.text, at)) return false;
            return true;
        }

        internal void Follow(Native.Pace answer)
        {
            Intensity = answer.intensity;
            isExplained = false;
        }
    }

    /// <summary>What a raid changed.</summary>
    public sealed class Debrief : Decision
    {
        public int Vigilance { get; }
        public IReadOnlyList<RoomWeight> Rooms { get; }

        internal Debrief(Fields reply) : base(reply)
        {
            Vigilance = (int)(double)reply["vigilance"];
            Rooms = Json.List(reply["rooms"], fields => new RoomWeight(fields));
        }
    }

    /// <summary>The state of the game in brief.</summary>
    public sealed class Status
    {
        public double Rank { get; }
        public long Orders { get; }
        public bool InRaid { get; }
        public double Level { get; }
        /// <summary>The mode in force, or null.</summary>
        public string Mode { get; }
        /// <summary>The estimate of the player's skill, as the log-odds of winning at level 0.</summary>
        public double Skill { get; }
        /// <summary>The standard deviation of that estimate.</summary>
        public double Uncertainty { get; }
        public IReadOnlyDictionary<string, int> Vigilance { get; }

        internal Status(Fields reply)
        {
            Rank = (double)reply["rank"];
            Orders = (long)(double)reply["orders"];
            InRaid = (bool)reply["in_raid"];
            Level = (double)reply["level"];
            if (reply.TryGetValue("mode", out object mode)) Mode = (string)mode;
            Skill = (double)reply["skill"];
            Uncertainty = (double)reply["uncertainty"];
            Vigilance = ((Fields)reply["vigilance"]).ToDictionary(pair => pair.Key, pair => (int)(double)pair.Value);
        }
    }

    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "minmaxer_director_ffi";
#endif
        public const uint AbiVersion = 1;
        public const int MostResources = 64;

        [StructLayout(LayoutKind.Sequential)]
        public struct Text
        {
            public IntPtr text;
            public UIntPtr length;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Amount
        {
            public Text resource;
            public double amount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Tick
        {
            public double t, enemyDistance;
            public Text room, player;
            public int threats;
            public byte seen, alarm;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Pace
        {
            public double intensity, level;
            public Text room;
            public byte phase, directive, levelChanged;
        }

        public sealed class Handle : SafeHandle
        {
            readonly List<GCHandle> texts = new List<GCHandle>();

            public Handle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            // The text stays where it is until it is forgotten, or the director is freed.
            public Text Keep(string name)
            {
                byte[] bytes = Bytes(name);
                GCHandle pinned = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                texts.Add(pinned);
                return new Text { text = pinned.AddrOfPinnedObject(), length = Length(bytes) };
            }

            public void ForgetTexts()
            {
                foreach (GCHandle text in texts) text.Free();
                texts.Clear();
            }

            protected override bool ReleaseHandle()
            {
                ForgetTexts();
                mmd_free(handle);
                return true;
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint mmd_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_new(
            byte[] config, UIntPtr configLength, byte[] save, UIntPtr saveLength, out Handle director, out IntPtr error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_event(Handle director, byte[] json, UIntPtr length, out IntPtr reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte mmd_save_due(Handle director);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_save(Handle director, out IntPtr save);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_log_heading(Handle director, out IntPtr line);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_check_log(byte[] start, UIntPtr length, ulong size, out IntPtr error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_preset(byte[] name, UIntPtr length, out IntPtr config);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_tick(
            Handle director, ref Tick tick, Amount[] have, UIntPtr count, out Pace pace, out IntPtr error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mmd_explain_tick(Handle director, out IntPtr reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void mmd_string_free(IntPtr text);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void mmd_free(IntPtr director);

        // The spare byte keeps an empty text from being passed as null.
        public static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static UIntPtr Length(byte[] bytes) => (UIntPtr)(bytes == null ? 0 : bytes.Length - 1);

        // Copies and frees a string from the library, and throws it if it is an error.
        public static string Take(int status, IntPtr pointer)
        {
            if (pointer == IntPtr.Zero) return null;
            string text = Marshal.PtrToStringUTF8(pointer);
            mmd_string_free(pointer);
            if (status == 0) return text;
            var error = (Fields)((Fields)Json.Read(text))["error"];
            throw new DirectorException((string)error["code"], (string)error["message"]);
        }
    }

    // Writes events, and reads the library's own replies, which are valid and have no white space.
    static class Json
    {
        public static string Write(object value)
        {
            if (value == null) return "null";
            if (value is bool flag) return flag ? "true" : "false";
            if (value is int count) return count.ToString(CultureInfo.InvariantCulture);
            if (value is double number)
            {
                string digits = number.ToString("G17", CultureInfo.InvariantCulture);
                // JSON has no such numbers. As text they are refused with the field's name.
                return double.IsNaN(number) || double.IsInfinity(number) ? Write(digits) : digits;
            }
            if (value is string text) return "\"" + string.Concat(text.Select(Escape)) + "\"";
            if (value is Fields fields)
                return "{" + string.Join(",", fields.Select(pair => Write(pair.Key) + ":" + Write(pair.Value))) + "}";
            return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Write)) + "]";
        }

        static string Escape(char c) => c < ' ' || c == '"' || c == '\\' ? "\\u" + ((int)c).ToString("x4") : c.ToString();

        public static List<T> List<T>(object list, Func<Fields, T> make) =>
            ((List<object>)list).Cast<Fields>().Select(make).ToList();

        public static T Name<T>(object name) => (T)Enum.Parse(typeof(T), (string)name, true);

        public static object Read(string json)
        {
            int at = 0;
            return Read(json, ref at);
        }

        static object Read(string json, ref int at)
        {
            int start = at++;
            switch (json[start])
            {
                case '"': return ReadString(json, ref at);
                case '[':
                    var list = new List<object>();
                    while (HasMore(json, ref at, ']')) list.Add(Read(json, ref at));
                    return list;
                case '{':
                    var fields = new Fields();
                    while (HasMore(json, ref at, '}'))
                    {
                        var key = (string)Read(json, ref at);
                        at++;
                        fields[key] = Read(json, ref at);
                    }
                    return fields;
            }
            while (json[at] != ',' && json[at] != ']' && json[at] != '}') at++;
            string word = json.Substring(start, at - start);
            if (word == "null") return null;
            if (word == "true" || word == "false") return word == "true";
            return double.Parse(word, NumberStyles.Float, CultureInfo.InvariantCulture);
        }

        static bool HasMore(string json, ref int at, char closer)
        {
            char next = json[at];
            if (next == ',' || next == closer) at++;
            return next != closer;
        }

        static string ReadString(string json, ref int at)
        {
            var text = new StringBuilder();
            for (char c; (c = json[at++]) != '"';)
            {
                if (c == '\\' && json[at++] == 'u')
                {
                    c = (char)Convert.ToInt32(json.Substring(at, 4), 16);
                    at += 4;
                }
                else if (c == '\\')
                {
                    c = "\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(json[at - 1])];
                }
                text.Append(c);
            }
            return text.ToString();
        }
    }
}
