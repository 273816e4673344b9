// Runs a build beside a thread that draws its progress, and removes its workspace when a signal
// ends it.
#pragma once

#include "indexer/write/build.h"

bool build_watched(BuildOptions options, bool dry_run, BuildReport *report, Error *error);
