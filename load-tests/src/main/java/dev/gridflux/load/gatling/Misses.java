package dev.gridflux.load.gatling;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.load.client.Client;
import dev.gridflux.load.client.Reply;
import dev.gridflux.load.work.Internals;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sends again the jobs that get {@code not_kept}, as the library does. One of them carries the field, and the others wait for its
 * result and try the name once more. Any thread may call it.
 */
final class Misses {
    private final Client client;
    private final Map<String, CompletableFuture<Reply>> carriers = new ConcurrentHashMap<>();

    Misses(Client client) {
        this.client = client;
    }

    /** The job's result, which is this reply unless that is a miss. */
    CompletableFuture<Reply> mend(JobLine job, Reply reply) {
        Internals.NamedField field = isMiss(reply) ? job.field() : null;
        if (field == null) {
            return CompletableFuture.completedFuture(reply);
        }
        CompletableFuture<Reply> own = new CompletableFuture<>();
        CompletableFuture<Reply> other = carriers.putIfAbsent(field.name(), own);
        if (other == null) {
            return send(field.carriedBy(job.json())).whenComplete((result, failure) -> {
                carriers.remove(field.name());
                own.complete(reply);
            });
        }
        return other.thenCompose(ended -> send(job.json()))
                .thenCompose(second ->
                        isMiss(second) ? send(field.carriedBy(job.json())) : CompletableFuture.completedFuture(second));
    }

    private static boolean isMiss(Reply reply) {
        return !reply.isOk() && reply.errorCode().equals(ErrorCode.NOT_KEPT.name());
    }

    private CompletableFuture<Reply> send(byte[] job) {
        return client.send(List.of(job)).get(0);
    }
}
