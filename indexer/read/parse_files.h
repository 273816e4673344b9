// Workers take turns to cut a chunk off the current file, and parse their chunks in parallel.
#pragma once

#include "indexer/read/reading.h"

// Starts each format that it meets, and enters each chunk in the ledger.
bool parse_files(Reading *reading, Error *error);
