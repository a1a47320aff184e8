// The few parts of Unity that the component uses, so that it can be compiled and run outside Unity.

using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class TextAsset { public string text = ""; }

    public static class Application { public static string persistentDataPath = ""; }

    public static class Time { public static float deltaTime = 0.05f; }

    public static class Debug
    {
        public static readonly List<string> Errors = new List<string>();

        public static void LogError(object message) => Errors.Add(message.ToString());
    }

    public class AddComponentMenu : Attribute { public AddComponentMenu(string menu) { } }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T>
    {
        Action<T> listeners;

        public void AddListener(Action<T> listener) => listeners += listener;

        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}
