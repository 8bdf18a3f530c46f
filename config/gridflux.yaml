# Every setting, at its default. Use it with: java -jar target/gridflux.jar serve --config config/gridflux.yaml
# A flag (--tcp-port) beats a variable (GRIDFLUX_TCP_PORT), which beats this file (tcpPort). Empty means not set.

# The name or address to bind; 0.0.0.0 is every interface.
host: 127.0.0.1
# The port for raw TCP; 0 takes a free one.
tcpPort: 7070
# The port for WebSocket and HTTP; 0 takes a free one. Not set: 7080 for a server, and none for a worker.
httpPort:
# The secret that clients must give. Beyond loopback, the server needs this, tokenFile or allowAnonymous.
token:
# A file with a client's name and its secret on each line. Changes to it apply while the server runs.
tokenFile:
# Whether a server without a token may listen beyond loopback, where anyone who can connect may solve.
allowAnonymous: false
# A PEM certificate chain. With tlsKeyFile, it puts TLS on both ports.
tlsCertFile:
# Its unencrypted PEM key.
tlsKeyFile:
# Other sites whose pages may call the server, such as [https://app.example].
allowedOrigins: []
# The most connections on both ports together.
maxConnections: 10000
# The temporary disk space for HTTP clients that cannot send and read at once. One request may use a quarter.
maxSpillBytes: 4294967296
# How long a client may take to move a tenth of the memory that it holds, while others wait for that.
stallTimeoutMs: 30000
# How long it may move nothing when nobody waits, or have no jobs and no traffic.
idleTimeoutMs: 600000
# How long a job may wait to start before it is answered as unavailable. By default there is no limit.
maxWaitMs:
# How long jobs may finish after SIGTERM before they are answered as unavailable.
drainTimeoutMs: 20000
# How often a WebSocket is pinged.
pingIntervalMs: 30000

# A worker's Kafka brokers to start from, such as [127.0.0.1:9092].
bootstrap:
# The topic from which it reads jobs.
jobs:
# The topic to which it writes results.
results:
# The consumer group of the workers that share the jobs.
group: gridflux
# Settings of Kafka's clients by Kafka's names, such as security.protocol: SASL_SSL. See docs/kafka.md.
kafka:
  # For the consumer alone.
  consumer:
  # For the producer alone.
  producer:

# A folder of jars with problems of your own. See docs/plugins.md.
plugins:
# The budget for jobs, working memory and results. Not set: 9/16 of the heap, at most twice the direct memory.
memoryBytes:
# How many jobs run at once, in all streams together. Not set: the number of processors.
parallelism:
# The longest job line. It is lowered to a quarter of the budget.
maxLineBytes: 33554432
# The longest result line.
maxResultBytes: 134217728
# The most cells in a grid of any shape.
maxCells: 16777216
# The longest id.
maxIdChars: 256
# The longest meta.
maxMetaBytes: 4096
# The deepest nesting of JSON.
maxDepth: 32
# The deadline of a job that sets none.
timeoutMs: 10000
# The ceiling to which longer deadlines are lowered.
maxTimeoutMs: 300000
