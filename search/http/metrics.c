#include "search/http/metrics.h"

static const double bucket_limits[DURATION_BUCKETS] = {0.0005, 0.001, 0.0025, 0.005, 0.01,
                                                       0.02,   0.05,  0.25,   1};

void metrics_count(Metrics *metrics, unsigned status, double seconds) {
  size_t bucket = 0;
  while (bucket < DURATION_BUCKETS && seconds > bucket_limits[bucket])
    bucket++;
  metrics->by_status[status]++;
  metrics->by_duration[bucket]++;
  metrics->microseconds += (uint64_t)(seconds * 1e6);
}

static void describe(const char *name, const char *type, const char *help, Buffer *out) {
  buffer_printf(out, "# HELP pubdex_%s %s\n# TYPE pubdex_%s %s\n", name, help, name, type);
}

static void write_one(const char *name, const char *type, const char *help, uint64_t value,
                      Buffer *out) {
  describe(name, type, help, out);
  buffer_printf(out, "pubdex_%s %lu\n", name, value);
}

void metrics_write(const Metrics *metrics, IndexStatus index, bool has_filter, Buffer *out) {
  describe("requests_total", "counter", "Requests answered, by status.", out);
  for (size_t status = 0; status < COUNT(metrics->by_status); status++)
    if (metrics->by_status[status] || status == 200)
      buffer_printf(out, "pubdex_requests_total{code=\"%zu\"} %lu\n", status,
                    (uint64_t)metrics->by_status[status]);
  describe("request_duration_seconds", "histogram", "Time taken to make a reply.", out);
  uint64_t count = 0;
  for (size_t bucket = 0; bucket < DURATION_BUCKETS; bucket++)
    buffer_printf(out, "pubdex_request_duration_seconds_bucket{le=\"%g\"} %lu\n",
                  bucket_limits[bucket], count += metrics->by_duration[bucket]);
  count += metrics->by_duration[DURATION_BUCKETS];
  buffer_printf(
      out,
      "pubdex_request_duration_seconds_bucket{le=\"+Inf\"} "
      "%lu\npubdex_request_duration_seconds_sum %.6f\npubdex_request_duration_seconds_count %lu\n",
      count, (double)metrics->microseconds / 1e6, count);
  write_one("index_reloads_total", "counter", "New index files taken up.", index.reloads, out);
  write_one("index_reload_failures_total", "counter", "New index files refused as damaged.",
            index.failed_reloads, out);
  if (!index.is_serving)
    return;
  write_one("index_updated_timestamp_seconds", "gauge",
            "When the index last changed, as Unix time.", index.updated, out);
  if (has_filter)
    return;
  write_one("index_records", "gauge", "Records in the index.", index.records, out);
  write_one("index_bytes", "gauge", "Size of the index file.", index.bytes, out);
}
