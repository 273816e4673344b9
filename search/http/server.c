#include "search/http/server.h"

#include "indexer/base/parallel.h"
#include "search/http/clients.h"
#include "search/http/headers.h"
#include "search/http/routes.h"

#include <libxml/parser.h>
#include <netdb.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 4096, REQUEST_BYTES = 64 << 10, STACK_BYTES = 1 << 20 };

struct Server {
  const ServerOptions *options;
  void (*log)(const Error *);
  struct MHD_Daemon *daemon;
  Buffer url;
  Clients clients;
  Service service;
  _Atomic size_t in_flight, uploaded_bytes;
  _Atomic bool stopping;
};

static Client *client_of(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *argument, struct MHD_Connection *connection, void **client,
                          enum MHD_ConnectionNotificationCode event) {
  Server *server = argument;
  if (event == MHD_CONNECTION_NOTIFY_STARTED)
    *client = clients_add(
        &server->clients,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
  else
    clients_remove(&server->clients, *client);
}

// A request's own pointer is its upload or, to spare most requests an allocation, the server.
static Upload *upload_of(const Server *server, void *request) {
  return request == server ? NULL : request;
}

static void on_completed(void *argument, struct MHD_Connection *connection, void **request,
                         enum MHD_RequestTerminationCode how) {
  (void)how;
  Server *server = argument;
  if (upload_of(server, *request)) {
    upload_free(*request);
    free(*request);
  }
  if (*request)
    server->in_flight--;
  *request = NULL;
  client_start_turn(client_of(connection));
}

static enum MHD_Result reply(Server *server, Exchange *exchange, Text method,
                             const Upload *upload) {
  double start = clock_seconds();
  Client *client = client_of(exchange->connection);
  client->deadline = 0;
  RESERVE(exchange->body, 16384);
  routes_answer(&server->service, exchange, method, upload);
  client_start_turn(client);
  metrics_count(&server->service.metrics, exchange->status, clock_seconds() - start);
  if (exchange->status == MHD_HTTP_INTERNAL_SERVER_ERROR)
    server->log(&exchange->error);
  struct MHD_Response *response = must_exist(MHD_create_response_from_buffer(
      exchange->body.count, exchange->body.items, MHD_RESPMEM_MUST_FREE));
  headers_add(exchange, response);
  if (server->stopping || exchange->status == CLIENT_CLOSED_REQUEST)
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
  enum MHD_Result queued = MHD_queue_response(exchange->connection, exchange->status, response);
  MHD_destroy_response(response);
  return queued;
}

// A slow line gets more time for each part of a body, but not for each byte.
static bool receive(Client *client, Upload *upload, Text piece) {
  enum { TURN_BYTES = 128 << 10 };
  size_t after = upload->received + piece.size;
  if (after <= MAX_UPLOAD_BYTES && after / TURN_BYTES > upload->received / TURN_BYTES)
    client_start_turn(client);
  return upload_add(upload, piece);
}

// It is called after the headers, for each piece of the body, and at the end of the request.
static enum MHD_Result on_request(void *argument, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *piece, size_t *piece_size, void **request) {
  (void)version;
  Server *server = argument;
  if (*piece_size) {
    Text received = {piece, *piece_size};
    *piece_size = 0;
    Upload *upload = upload_of(server, *request);
    return upload && receive(client_of(connection), upload, received) ? MHD_YES : MHD_NO;
  }
  Exchange exchange = {connection, server->options, text_of(path)};
  if (!*request) {
    *request = server;
    server->in_flight++;
    if (!exchange_has_body(&exchange))
      return MHD_YES;
    // A reply at this first call closes the connection, as is wanted for an unread body.
    if (route_takes_body(exchange.path) && upload_is_expected(&exchange)) {
      Upload *upload = *request = NEW(Upload, 1);
      upload->kept_by_all = &server->uploaded_bytes;
      return MHD_YES;
    }
  }
  return reply(server, &exchange, text_of(method), upload_of(server, *request));
}

static bool is_loopback(const struct sockaddr *address) {
  if (address->sa_family == AF_INET6)
    return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
  return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static bool start_daemon(Server *server, const struct addrinfo *address, Error *error) {
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC |
                   (address->ai_family == AF_INET6 ? MHD_USE_IPv6 : 0);
  server->daemon = MHD_start_daemon(
      flags, 0, NULL, NULL, on_request, server, MHD_OPTION_SOCK_ADDR, address->ai_addr,
      MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
      (size_t)REQUEST_BYTES, MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES,
      MHD_OPTION_NOTIFY_CONNECTION, on_connection, server, MHD_OPTION_NOTIFY_COMPLETED,
      on_completed, server, MHD_OPTION_END);
  return server->daemon ||
         FAIL(error, "cannot listen on %s: %m; choose another address with --listen",
              server->options->listen);
}

static bool listen_on(Server *server, ServerOptions *options, Error *error) {
  Text listen = text_of(options->listen), port = text_after_last(listen, ':');
  Text host = port.size + 1 < listen.size ? text_head(listen, listen.size - port.size - 1)
                                          : TEXT("127.0.0.1"),
       name = host;
  if (text_skip(&name, TEXT("[")))
    text_drop(&name, TEXT("]"));
  Buffer node = {0};
  buffer_add(&node, name);
  uint64_t number;
  struct addrinfo *address = NULL,
                  hints = {.ai_socktype = SOCK_STREAM,
                           .ai_flags = AI_NUMERICSERV,
                           .ai_family = text_count(name, ':') ? AF_INET6 : AF_INET};
  bool resolved = text_to_number(port, &number) && number <= UINT16_MAX &&
                  !getaddrinfo(buffer_string(&node), port.data, &hints, &address);
  buffer_free(&node);
  if (!resolved)
    return FAIL(error,
                "cannot listen on \"%s\"; write an address and a port, such as 127.0.0.1:8080",
                options->listen);
  options->is_loopback = is_loopback(address->ai_addr);
  bool started = start_daemon(server, address, error);
  freeaddrinfo(address);
  if (started)
    buffer_printf(&server->url, "http://%.*s:%u/", TEXT_ARGS(host),
                  MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
  return started;
}

Server *server_start(ServerOptions *options, LiveIndex *live, void (*log)(const Error *),
                     Error *error) {
  xmlInitParser();
  Server *server = NEW(Server, 1);
  *server = (Server){options, log, .clients = {.lock = PTHREAD_MUTEX_INITIALIZER}};
  service_init(&server->service, live);
  if (listen_on(server, options, error))
    return server;
  free(server);
  return NULL;
}

const char *server_url(const Server *server) {
  return server->url.items;
}

void server_tend(Server *server) {
  clients_close_late(&server->clients);
}

void server_stop(Server *server) {
  enum { GRACE_MICROSECONDS = 100000 }; // for requests that are sent but not yet read
  server->stopping = true;
  MHD_socket listener = MHD_quiesce_daemon(server->daemon);
  do {
    usleep(GRACE_MICROSECONDS);
    shutdown(listener, SHUT_RDWR);
    server_tend(server);
  } while (server->in_flight);
  MHD_stop_daemon(server->daemon);
  close(listener);
  free(server->clients.all.items);
  buffer_free(&server->url);
  free(server);
}
