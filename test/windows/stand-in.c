/* Stands in for a Windows program. Copied to NAME.exe, it answers from the files beside it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int print(const char *program, const char *suffix) {
    char path[2 * MAX_PATH];
    snprintf(path, sizeof path, "%s%s", program, suffix);
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return 0;
    }
    for (int character; (character = getc(file)) != EOF;) {
        putchar(character);
    }
    fclose(file);
    return 1;
}

/* Prints the fields that --query-gpu=A,B names, each from the file NAME.exe.A. */
static void query(const char *program, char *fields) {
    char suffix[MAX_PATH];
    for (char *field = strtok(fields, ","); field != NULL; field = strtok(NULL, ",")) {
        snprintf(suffix, sizeof suffix, ".%s", field);
        printf("%s", field == fields ? "" : ", ");
        if (!print(program, suffix)) {
            printf("[N/A]");
        }
    }
    putchar('\n');
}

/* Writes its pid, and stays until that file is deleted. */
static void linger(const char *path) {
    FILE *file = fopen(path, "w");
    fprintf(file, "%lu\n", GetCurrentProcessId());
    fclose(file);
    while (GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES) {
        Sleep(50);
    }
}

int main(int count, char **words) {
    char program[MAX_PATH];
    GetModuleFileNameA(NULL, program, sizeof program);
    for (int i = 1; i < count; i++) {
        if (strncmp(words[i], "--query-gpu=", 12) == 0) {
            query(program, words[i] + 12);
            return 0;
        }
    }
    if (count == 3 && strcmp(words[1], "--exit") == 0) {
        return atoi(words[2]);
    }
    if (count == 3 && strcmp(words[1], "--type") == 0) {
        return !print(words[2], "");
    }
    if (count == 3 && strcmp(words[1], "--alive") == 0) {
        return WaitForSingleObject(OpenProcess(SYNCHRONIZE, FALSE, atoi(words[2])), 0) != WAIT_TIMEOUT;
    }
    if (count == 3 && strcmp(words[1], "--linger") == 0) {
        linger(words[2]);
    } else if (!print(program, ".txt")) {
        for (int i = 1; i < count; i++) {
            printf("[%s]", words[i]);
        }
        putchar('\n');
    }
    return 0;
}
