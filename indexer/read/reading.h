// The state of one run, for the files of this folder only. Formats use format.h.
#pragma once

#include "indexer/read/format.h"
#include "indexer/read/inputs.h"

#include <pthread.h>

enum { MAX_NOTES = 20 };

typedef struct {
  const Format *format;
  void *state;
} StartedFormat;

typedef struct {
  const Format *format; // NULL if the file was passed over
  bool end_is_unchecked;
  size_t problems;
} FileState;

typedef struct {
  uint32_t file;
  Outcome outcome;
} LedgerEntry;

typedef struct {
  uint32_t delivered;
  bool found_publication;
  Ids found;
  char padding[64]; // keeps workers off each other's cache lines
} WorkerState;

struct Reading {
  const ReadOptions *options;
  Inputs inputs;
  FileState *files;
  WorkerState *workers;
  VECTOR(StartedFormat) formats;
  pthread_mutex_t lock;       // for what follows
  VECTOR(LedgerEntry) ledger; // by the chunk's number
  ReadResult *result;
  size_t notes;
};
