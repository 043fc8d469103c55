// Runs a command as it would run beside other programs of Windows.
//
//   surroundings excel FILE COMMAND     the file is open all the while
//   surroundings scanner FILE COMMAND   it is open until just after Zelva starts to write
//   surroundings git-bash LINE COMMAND  the terminal is a pair of pipes; the line answers a prompt

#include <stdio.h>
#include <string.h>
#include <windows.h>

static HANDLE start(char *command, HANDLE input, HANDLE output) {
    STARTUPINFOA streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input, .hStdOutput = output, .hStdError = output};
    PROCESS_INFORMATION started;
    if (!CreateProcessA(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &started)) exit(2);
    return started.hProcess;
}

static int hold(const char *name, char *command, int is_brief) {
    HANDLE file = CreateFileA(name, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 2;
    HANDLE process = start(command, GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE));
    WIN32_FIND_DATAA unfinished;
    while (WaitForSingleObject(process, 5) == WAIT_TIMEOUT) {
        if (is_brief && FindFirstFileA(".zelva-*", &unfinished) != INVALID_HANDLE_VALUE) {
            Sleep(100);
            CloseHandle(file);
            is_brief = 0;
        }
    }
    return 0;
}

// Rust knows such a terminal by the names of its pipes.
static HANDLE open_pipe(const char *name, HANDLE *far_end) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE near_end = CreateNamedPipeA(name, PIPE_ACCESS_DUPLEX, 0, 1, 4096, 4096, 0, NULL);
    *far_end = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
    return near_end;
}

static int converse(const char *line, char *command) {
    HANDLE input, output;
    HANDLE keyboard = open_pipe("\\\\.\\pipe\\msys-0-pty0-from-master", &input);
    HANDLE screen = open_pipe("\\\\.\\pipe\\msys-0-pty0-to-master", &output);
    start(command, input, output);
    CloseHandle(output);
    char shown[4096];
    DWORD size;
    while (ReadFile(screen, shown, sizeof shown, &size, NULL)) {
        fwrite(shown, 1, size, stdout);
        WriteFile(keyboard, line, strlen(line), &size, NULL);
        WriteFile(keyboard, "\n", 1, &size, NULL);
    }
    return 0;
}

int main(int count, char **words) {
    if (count != 4) return 2;
    if (!strcmp(words[1], "git-bash")) return converse(words[2], words[3]);
    return hold(words[2], words[3], !strcmp(words[1], "scanner"));
}
