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

        /// <summary>Gets each accepted event as a line of JSON, to keep for <c>minmaxer director report</c>.</summary>
        public event Action<string> Logged;

        /// <param name="config">TOML text, or null for the defaults.</param>
        /// <param name="save">Text from <see cref="Save"/>, or null for a new game.</param>
        public Director(string config = null, string save = null)
        {
            if (Native.mmd_abi_version() != Native.AbiVersion)
                throw new DirectorException("internal", "the native library is of another version");
            byte[] configBytes = Native.Bytes(config), saveBytes = Native.Bytes(save);
            int status = Native.mmd_new(
                configBytes, Native.Length(configBytes), saveBytes, Native.Length(saveBytes), out handle, out IntPtr error);
            Native.Take(status, error);
        }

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

        /// <summary>Says what idle guards should do. Call it a few times a second, not in every frame.</summary>
        public Pace Tick(double seconds, string room, bool seen = false, bool alarm = false, double? guardDistance = null) =>
            new Pace(Ask("tick", new Fields
            {
                ["t"] = seconds, ["room"] = room, ["seen"] = seen, ["alarm"] = alarm, ["guard_distance"] = guardDistance,
            }));

        /// <summary>Closes the raid. <paramref name="carried"/> is the value in the bag, whether kept or lost.</summary>
        public Debrief EndRaid(Outcome outcome, bool alarm = false, double carried = 0) =>
            new Debrief(Ask("raid_end", new Fields
            {
                ["outcome"] = outcome.ToString().ToLowerInvariant(), ["alarm"] = alarm, ["carried"] = carried,
            }));

        /// <summary>The state of the game in brief.</summary>
        public Status GetStatus() => new Status(Ask("status", new Fields()));

        /// <summary>The whole state, an open raid included. Keep it in the game's own save.</summary>
        public string Save() => Native.Take(Native.mmd_save(handle, out IntPtr save), save);

        /// <summary>Sends an event in JSON, and returns the reply in JSON.</summary>
        public string Send(string json)
        {
            byte[] bytes = Native.Bytes(json);
            string reply = Native.Take(Native.mmd_event(handle, bytes, Native.Length(bytes), out IntPtr text), text);
            Logged?.Invoke(json);
            return reply;
        }

        /// <summary>Frees the native director.</summary>
        public void Dispose() => handle.Dispose();

        Fields Ask(string name, Fields fields)
        {
            fields["event"] = name;
            return (Fields)Json.Read(Send(Json.Write(fields)));
        }
    }

    /// <summary>An event, config or save was refused, or the library failed.</summary>
    public sealed class DirectorException : Exception
    {
        /// <summary>The kind of fault, such as unknown_room or bad_save.</summary>
        public string Code { get; }

        internal DirectorException(string code, string message) : base(message) { Code = code; }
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
        public IReadOnlyList<Reason> Why { get; }

        internal Decision(Fields reply) { Why = Json.List(reply["why"], fields => new Reason(fields)); }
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
    public sealed class RaidPlan : Decision
    {
        readonly Fields parameters;

        public int Vigilance { get; }
        public double Level { get; }
        public double BaseLevel { get; }
        /// <summary>Scale loot or score by this.</summary>
        public double Reward { get; }
        public IReadOnlyList<RoomWeight> Rooms { get; }
        /// <summary>The regular guards, then the extra ones.</summary>
        public IReadOnlyList<Guard> Guards { get; }

        /// <summary>A real or whole parameter, such as speed.</summary>
        public double Number(string name) => (double)parameters[name];

        /// <summary>An on-or-off parameter, such as notices_doors.</summary>
        public bool Switch(string name) => (bool)parameters[name];

        internal RaidPlan(Fields reply) : base(reply)
        {
            parameters = (Fields)reply["params"];
            Vigilance = (int)(double)reply["vigilance"];
            Level = (double)reply["level"];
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

    /// <summary>The answer to a tick.</summary>
    public sealed class Pace : Decision
    {
        public double Intensity { get; }
        public Phase Phase { get; }
        public Directive Directive { get; }
        /// <summary>With Press, a room next to the player's. Otherwise null.</summary>
        public string Room { get; }

        internal Pace(Fields reply) : base(reply)
        {
            Intensity = (double)reply["intensity"];
            Phase = Json.Name<Phase>(reply["phase"]);
            Directive = Json.Name<Directive>(reply["directive"]);
            if (reply.TryGetValue("room", out object room)) Room = (string)room;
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
        public IReadOnlyDictionary<string, int> Vigilance { get; }

        internal Status(Fields reply)
        {
            Rank = (double)reply["rank"];
            Orders = (long)(double)reply["orders"];
            InRaid = (bool)reply["in_raid"];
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

        public sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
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
        public static extern int mmd_save(Handle director, out IntPtr save);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void mmd_string_free(IntPtr text);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void mmd_free(IntPtr director);

        // The spare byte keeps an empty save from being passed as null, which would start a new game.
        public static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static UIntPtr Length(byte[] bytes) => (UIntPtr)(bytes == null ? 0 : bytes.Length - 1);

        // Copies and frees a string from the library, and throws it if it is an error.
        public static string Take(int status, IntPtr pointer)
        {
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
