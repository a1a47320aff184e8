// The minmaxer director as a component to drop on a Unity object.

using System;
using System.IO;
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

        [Tooltip("The director's own save, in Application.persistentDataPath. If it is empty, nothing is kept.")]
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

        Director director;
        StreamWriter log;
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
        public Director Director => director ?? Open();

        string SavePath => Path.Combine(Application.persistentDataPath, saveFile);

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
        public void Win() => End(true, null);

        /// <summary>The player has died, having come this much of the way, from 0 to 1.</summary>
        public void Lose(float progress) => End(false, Math.Max(0, Math.Min(progress, 1)));

        /// <summary>Changes to one of the config's modes, such as easy.</summary>
        public void SetMode(string mode)
        {
            Change(Director.SetMode(mode));
            Save();
        }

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

        void OnDestroy()
        {
            if (director == null) return;
            Save();
            log?.Dispose();
            director.Dispose();
            director = null;
            isInAttempt = false;
        }

        Director Open()
        {
            string save = saveFile != "" && File.Exists(SavePath) ? File.ReadAllText(SavePath) : null;
            director = new Director(config != null ? config.text : Director.ConfigOf(preset), save);
            if (logFile == "") return director;
            log = new StreamWriter(Path.Combine(Application.persistentDataPath, logFile), append: true) { AutoFlush = true };
            // A crash may have cut the last line short.
            log.WriteLine();
            director.Logged += log.WriteLine;
            return director;
        }

        void End(bool won, double? progress)
        {
            Director.EndAttempt(won, Have, progress);
            isInAttempt = false;
            Save();
        }

        void Change(Difficulty difficulty)
        {
            Difficulty = difficulty;
            difficultyChanged.Invoke(difficulty);
        }

        // The old save stays whole until the new one is.
        void Save()
        {
            if (saveFile == "") return;
            string fresh = SavePath + ".new";
            File.WriteAllText(fresh, director.Save());
            if (File.Exists(SavePath)) File.Replace(fresh, SavePath, null);
            else File.Move(fresh, SavePath);
        }
    }
}
