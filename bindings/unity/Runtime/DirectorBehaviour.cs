// The minmaxer director as a component to drop on a Unity object.

using System;
using System.IO;
using System.Text;
using UnityEngine;
using UnityEngine.Events;

namespace Minmaxer
{
    /// <summary>Keep <see cref="Have"/> and <see cref="Threats"/> up to date, and say when attempts start and end.</summary>
    [AddComponentMenu("Minmaxer/Director")]
    public sealed class DirectorBehaviour : MonoBehaviour
    {
        [Tooltip("The kind of game. It is used if there is no config.")]
        public Preset preset = Preset.Survival;

        [Tooltip("A config of your own: the TOML of `minmaxer director config`, in a file that ends in .txt.")]
        public TextAsset config;

        [Tooltip("The director's own save, in Application.persistentDataPath. Another name is another player's game. If it is empty, nothing is kept.")]
        public string saveFile = "director.json";

        [Tooltip("A playtest log for `minmaxer director calibrate`, in the same folder. If it is empty, there is none.")]
        public string logFile = "";

        [Tooltip("Seconds between ticks.")]
        [Range(0.02f, 1f)]
        public float tickInterval = 0.25f;

        [Tooltip("An attempt has started, or the level has changed during one.")]
        public UnityEvent<Difficulty> difficultyChanged = new UnityEvent<Difficulty>();

        [Tooltip("Idle enemies should now hold, press or withdraw.")]
        public UnityEvent<Directive> directiveChanged = new UnityEvent<Directive>();

        [Tooltip("The director has put something in a crate.")]
        public UnityEvent<Gifts> supplied = new UnityEvent<Gifts>();

        // So much of a file is read to tell whether it is a log.
        const int LogStartBytes = 1 << 16;

        Director director;
        // The file that the open director came from, which `saveFile` may no longer name.
        string openedFile;
        FileStream log;
        bool isInAttempt;
        double seconds;
        double lastTick;

        /// <summary>What the player has now, such as Have["ammo"].</summary>
        public Amounts Have { get; } = new Amounts();

        /// <summary>How many enemies the player is fighting now.</summary>
        public int Threats { get; set; }

        /// <summary>The level and the parameters now. Null before the first attempt.</summary>
        public Difficulty Difficulty { get; private set; }

        /// <summary>The answer to the last tick. Null before the first.</summary>
        public Pace Pace { get; private set; }

        /// <summary>The director itself, for co-op, rooms and orders.</summary>
        public Director Director
        {
            get
            {
                if (saveFile != openedFile) Close();
                return director ?? Open();
            }
        }

        /// <summary>Starts an attempt at a checkpoint.</summary>
        public void StartAttempt(string location)
        {
            RaidPlan plan = Director.StartAttempt(location);
            isInAttempt = true;
            seconds = 0;
            lastTick = 0;
            Change(plan);
        }

        /// <summary>Takes the most that a crate could hold, and returns what to put in it. Roll as usual for anything else.</summary>
        public Amounts Supply(Amounts offers)
        {
            Gifts gifts = Director.Supply(seconds, offers, Have);
            if (gifts.Give.Count > 0) supplied.Invoke(gifts);
            return gifts.Give;
        }

        /// <summary>The player has reached the checkpoint.</summary>
        public void Win() => Director.EndAttempt(true, Have);

        /// <summary>The player has died, having come this much of the way, from 0 to 1.</summary>
        public void Lose(float progress) => Director.EndAttempt(false, Have, Math.Max(0, Math.Min(progress, 1)));

        /// <summary>Changes to one of the config's modes, such as easy.</summary>
        public void SetMode(string mode) => Change(Director.SetMode(mode));

        void Update()
        {
            seconds += Time.deltaTime;
            if (!isInAttempt || seconds < lastTick + tickInterval) return;
            lastTick = seconds;
            Directive before = Pace == null ? Directive.Hold : Pace.Directive;
            Pace = director.Tick(seconds, have: Have, threats: Threats);
            if (Pace.NewDifficulty != null) Change(Pace.NewDifficulty);
            if (Pace.Directive != before) directiveChanged.Invoke(Pace.Directive);
        }

        void OnDestroy() => Close();

        Director Open()
        {
            string path = PathOf(saveFile);
            string save = File.Exists(path) ? File.ReadAllText(path) : null;
            try
            {
                director = new Director(config != null ? config.text : Director.ConfigOf(preset), save);
            }
            catch (DirectorException error) when (error.Code == "bad_save")
            {
                throw new DirectorException(error.Code, $"{path}: {error.Message}");
            }
            openedFile = saveFile;
            director.SaveDue += OnSaveDue;
            if (!string.IsNullOrEmpty(logFile)) OpenLog(PathOf(logFile));
            return director;
        }

        void Close()
        {
            if (director == null) return;
            Save();
            log?.Dispose();
            log = null;
            director.Dispose();
            director = null;
            isInAttempt = false;
        }

        // The game may also start or end a raid through Director, and that ends the component's own attempt.
        void OnSaveDue(string eventName)
        {
            if (eventName == "raid_start" || eventName == "raid_end") isInAttempt = false;
            Save();
        }

        void Change(Difficulty difficulty)
        {
            Difficulty = difficulty;
            difficultyChanged.Invoke(difficulty);
        }

        // The old save stays whole until the new one is on the disk.
        void Save()
        {
            if (string.IsNullOrEmpty(openedFile)) return;
            string path = PathOf(openedFile);
            string fresh = path + ".new";
            byte[] save = Encoding.UTF8.GetBytes(director.Save());
            TryWriting(path, () =>
            {
                Directory.CreateDirectory(Path.GetDirectoryName(path));
                using (FileStream file = File.Create(fresh))
                {
                    file.Write(save, 0, save.Length);
                    file.Flush(flushToDisk: true);
                }
                if (File.Exists(path)) File.Replace(fresh, path, null);
                else File.Move(fresh, path);
            });
        }

        void OpenLog(string path)
        {
            TryWriting(path, () =>
            {
                Directory.CreateDirectory(Path.GetDirectoryName(path));
                if (File.Exists(path)) CheckLog(StartOf(path), 0);
                log = new FileStream(path, FileMode.Append, FileAccess.Write, FileShare.Read, bufferSize: 1);
            });
            // A crash may have cut the last line short.
            Log(path, "");
            if (log != null) director.Logged += line => Log(path, line);
        }

        static byte[] StartOf(string path)
        {
            using (var file = new BinaryReader(new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite)))
                return file.ReadBytes(LogStartBytes);
        }

        // Throws if a file with this start is not a log, or if a log may not grow to this size.
        static void CheckLog(byte[] start, long size) =>
            Native.Take(Native.mmd_check_log(start, (UIntPtr)start.Length, (ulong)size, out IntPtr error), error);

        // The stream has no buffer, so a crash loses no line. A log is given up at its first failure.
        void Log(string path, string line)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(line + "\n");
            if (log == null || TryWriting(path, () => Append(bytes))) return;
            TryWriting(path, log.Dispose);
            log = null;
        }

        void Append(byte[] bytes)
        {
            CheckLog(Array.Empty<byte>(), log.Position + bytes.Length);
            log.Write(bytes, 0, bytes.Length);
        }

        static string PathOf(string file) => Path.Combine(Application.persistentDataPath, file ?? "");

        // A file that cannot be written is reported, and the game goes on.
        static bool TryWriting(string path, Action write)
        {
            try
            {
                write();
                return true;
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException || error is DirectorException)
            {
                Debug.LogError($"Minmaxer: {path} cannot be written: {error.Message}");
                return false;
            }
        }
    }
}
