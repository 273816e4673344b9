#include "shim/xapian_shim.h"

#include <stdexcept>
#include <string>
#include <xapian.h>

struct XapianWriter {
  Xapian::WritableDatabase database;
  Xapian::Document document;
  std::string term;
};

struct XapianReader {
  Xapian::Database database;
};

namespace {

thread_local std::string last_error;

template <typename Action> bool guard(Action action) {
  try {
    action();
    return true;
  } catch (const Xapian::Error &error) {
    last_error = error.get_description();
  } catch (const std::exception &error) {
    last_error = error.what();
  }
  return false;
}

class Batch {
public:
  explicit Batch(const XapianSearch *to) : search(to) {}

  void add(uint32_t document) {
    documents[count++] = document;
    if (count == capacity)
      flush();
  }

  void flush() {
    search->found(search->context, documents, count);
    count = 0;
  }

private:
  static constexpr size_t capacity = 512;
  const XapianSearch *search;
  uint32_t documents[capacity];
  size_t count = 0;
};

void find_among(Xapian::PostingIterator &posting, const uint32_t *among, size_t count,
                Batch &batch) {
  const Xapian::PostingIterator end;
  uint32_t current = posting == end ? UINT32_MAX : *posting - 1;
  for (size_t i = 0; i < count && current != UINT32_MAX; i++) {
    if (current < among[i]) {
      posting.skip_to(among[i] + 1);
      current = posting == end ? UINT32_MAX : *posting - 1;
    }
    if (current == among[i])
      batch.add(current);
  }
}

} // namespace

const char *xapian_error(void) {
  return last_error.c_str();
}

XapianWriter *xapian_writer_new(const char *directory, int block_size) {
  const int flags = Xapian::DB_CREATE | Xapian::DB_BACKEND_GLASS | Xapian::DB_NO_TERMLIST |
                    Xapian::DB_NO_SYNC | Xapian::DB_DANGEROUS;
  XapianWriter *writer = nullptr;
  guard([&] {
    writer = new XapianWriter{Xapian::WritableDatabase(directory, flags, block_size), {}, {}};
  });
  return writer;
}

bool xapian_writer_add_term(XapianWriter *writer, const char *term, size_t size) {
  return guard([&] { writer->document.add_term(writer->term.assign(term, size)); });
}

bool xapian_writer_end_document(XapianWriter *writer) {
  return guard([&] {
    writer->database.add_document(writer->document);
    writer->document.clear_terms();
  });
}

bool xapian_writer_commit(XapianWriter *writer) {
  return guard([&] { writer->database.commit(); });
}

void xapian_writer_free(XapianWriter *writer) {
  delete writer;
}

bool xapian_merge(const char *const *inputs, size_t count, const char *output) {
  return guard([&] {
    Xapian::Database all;
    for (size_t i = 0; i < count; i++)
      all.add_database(Xapian::Database(inputs[i]));
    all.compact(output, Xapian::DBCOMPACT_SINGLE_FILE | int{Xapian::Compactor::FULLER});
  });
}

XapianReader *xapian_reader_new(const char *path) {
  XapianReader *reader = nullptr;
  guard([&] { reader = new XapianReader{Xapian::Database(path)}; });
  return reader;
}

bool xapian_reader_find(XapianReader *reader, const XapianSearch *search) {
  return guard([&] {
    Batch batch(search);
    auto posting = reader->database.postlist_begin(std::string(search->term, search->term_size));
    if (search->among)
      find_among(posting, search->among, search->among_count, batch);
    else
      for (const Xapian::PostingIterator end; posting != end; ++posting)
        batch.add(*posting - 1);
    batch.flush();
  });
}

void xapian_reader_free(XapianReader *reader) {
  delete reader;
}

const char *xapian_stem(const char *word, size_t size, size_t *stem_size) {
  static thread_local std::string stem;
  const bool stemmed = guard([&] {
    thread_local const Xapian::Stem english("english");
    stem = english(std::string(word, size));
  });
  *stem_size = stem.size();
  return stemmed ? stem.data() : nullptr;
}
