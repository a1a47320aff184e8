// Plays a few raids through the director's C interface. The game is saved and loaded again after each.
//
//   cargo build --release -p minmaxer-director-ffi
//   cc bindings/c/raids.c -I crates/director-ffi/include target/release/libminmaxer_director_ffi.a -lm -o raids

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minmaxer_director.h"

static const char CONFIG[] = "policy = \"adaptive\"\n";

static const char RAID_START[] =
    "{\"event\": \"raid_start\", \"location\": \"bank\", \"guards\": 1,"
    " \"rooms\": [{\"id\": \"street\", \"pos\": [0, 0, 0], \"patrol\": false},"
    "             {\"id\": \"hall\", \"pos\": [9, 0, 0]}, {\"id\": \"vault\", \"pos\": [18, 0, 0]}],"
    " \"links\": [[\"street\", \"hall\"], [\"hall\", \"vault\"]]}";

static void require(int holds, const char *message) {
    if (!holds) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static MmdDirector *open_game(const char *save) {
    MmdDirector *director;
    char *error;
    int32_t status = mmd_new(CONFIG, strlen(CONFIG), save, save ? strlen(save) : 0, &director, &error);
    require(status == MMD_OK, error);
    return director;
}

// Returns the reply, which the caller frees.
static char *ask(MmdDirector *director, const char *event) {
    char *reply;
    int32_t status = mmd_event(director, event, strlen(event), &reply);
    require(status == MMD_OK, reply);
    return reply;
}

static void tell(MmdDirector *director, const char *event) {
    mmd_string_free(ask(director, event));
}

// A real game would use its JSON library.
static double number_after(const char *reply, const char *key) {
    const char *found = strstr(reply, key);
    require(found != NULL, key);
    return strtod(found + strlen(key), NULL);
}

// Returns the level played.
static double play_raid(MmdDirector *director, const char *outcome) {
    char *plan = ask(director, RAID_START);
    double level = number_after(plan, "\"level\":");
    printf("level %5.2f, guard speed x%.2f: %s\n", level, number_after(plan, "\"speed\":"), outcome);
    mmd_string_free(plan);

    tell(director, "{\"event\": \"activity\", \"room\": \"vault\", \"action\": \"safe\", \"t\": 30}");
    tell(director, "{\"event\": \"tick\", \"t\": 31, \"room\": \"vault\", \"seen\": false, \"alarm\": false}");
    char end[100];
    snprintf(end, sizeof end, "{\"event\": \"raid_end\", \"outcome\": \"%s\", \"carried\": 5000}", outcome);
    tell(director, end);
    return level;
}

int main(void) {
    require(mmd_abi_version() == MMD_ABI_VERSION, "the header and the library differ");
    const char *outcomes[] = {"caught", "caught", "escaped", "escaped"};
    double levels[4];

    MmdDirector *director = open_game(NULL);
    for (int raid = 0; raid < 4; raid++) {
        levels[raid] = play_raid(director, outcomes[raid]);

        char *save;
        int32_t status = mmd_save(director, &save);
        require(status == MMD_OK, save);
        mmd_free(director);
        director = open_game(save);
        mmd_string_free(save);
    }
    require(levels[2] < levels[0], "two losses should have lowered the level");

    // A tick can also go without JSON, and then allocates nothing.
    tell(director, RAID_START);
    MmdTick tick = {.t = 2, .enemy_distance = INFINITY, .room = {"vault", 5}, .threats = -1, .seen = 1};
    MmdPace pace;
    require(mmd_tick(director, &tick, NULL, 0, &pace, NULL) == MMD_OK && pace.intensity == 0.5, "a tick");

    char *refusal;
    require(mmd_event(director, "oops", 4, &refusal) == MMD_BAD_INPUT, "a bad event should be refused");
    printf("a bad event gets: %s\n", refusal);
    mmd_string_free(refusal);
    mmd_free(director);
    return EXIT_SUCCESS;
}
