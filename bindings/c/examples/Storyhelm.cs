// The declarations that a C# game needs, in Unity or Godot.
using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.UnmanagedType;

public static class Storyhelm {
    const string Library = "storyhelm_c";
    public const uint PlotPoints = 0, Actions = 1, Rooms = 2, Pass = uint.MaxValue;

    [DllImport(Library)] public static extern int storyhelm_open([MarshalAs(LPUTF8Str)] string path, [MarshalAs(LPUTF8Str)] string options, out IntPtr session);
    [DllImport(Library)] public static extern int storyhelm_request(IntPtr session, [MarshalAs(LPUTF8Str)] string request, out IntPtr reply);
    [DllImport(Library)] public static extern void storyhelm_close(IntPtr session);
    [DllImport(Library)] static extern IntPtr storyhelm_error();

    [DllImport(Library)] public static extern int storyhelm_number(IntPtr session, uint list, [MarshalAs(LPUTF8Str)] string name, out uint number);
    [DllImport(Library)] public static extern int storyhelm_name(IntPtr session, uint list, uint number, out IntPtr name);
    [DllImport(Library)] public static extern int storyhelm_report(IntPtr session, uint plotPoint, [MarshalAs(U1)] out bool ended);
    [DllImport(Library)] public static extern int storyhelm_think_us(IntPtr session, ulong microseconds, [MarshalAs(U1)] out bool settled);
    [DllImport(Library)] public static extern int storyhelm_commit(IntPtr session, out uint action);

    // Text comes back as a pointer, since the runtime would free a string that is the library's.
    public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

    public static void Check(int status) {
        if (status != 0) throw new InvalidOperationException(Text(storyhelm_error()));
    }
}
