package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.escape.route.PathForm;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A valid job that asks for many routes on one field: the operation {@code routes}. */
final class RoutesQuery implements Puzzle<RoutesAnswer> {
    static final int MOST_QUERIES = 100_000;

    /** Two spans, and the references to them. */
    private static final int BYTES_PER_QUERY = 56;

    private final MapJob job;
    private final EndsList ends = new EndsList();
    private final boolean keepsWalks;

    RoutesQuery(JobMembers members, Limits limits) {
        JobMember queries = members.required("queries");
        if (!queries.value().isArray()) {
            throw queries.expected("an array of objects like {\"start\":[1,1],\"goal\":[2,3]}");
        }
        job = MapJob.read(members, limits);
        // The text format shows every cell, whatever path says.
        keepsWalks = job.form() != PathForm.NONE || members.optional("input") != null;
        int bytesEach = BYTES_PER_QUERY
                + QueryGroups.BYTES_PER_QUERY
                + RoutesAnswer.bytesPerRoute(keepsWalks, job.map().isWeighted());
        members.claim((long) countQueries(queries) * bytesEach);
        for (JsonValue query : queries.value().elements()) {
            if (ends.size() == MOST_QUERIES) {
                throw Errors.tooLarge(
                        "queries",
                        "there are more than " + MOST_QUERIES
                                + " queries, which is the most allowed; send them in several jobs");
            }
            int goalBytes;
            try {
                JobMembers own = JobMembers.of(new JobMember("a query", query), EscapeMembers.OF_ONE_QUERY);
                CellMembers.checkGoals(own);
                goalBytes = own.sizeBytes("goals");
                ends.add(job.ends(own));
            } catch (JobException fault) {
                throw queries.invalid("query " + (ends.size() + 1) + ": " + fault.getMessage());
            }
            members.claim((long) CellMembers.BYTES_PER_LISTED_BYTE * goalBytes);
        }
    }

    /** Each query that is valid has one opening brace. */
    private static int countQueries(JobMember queries) {
        JsonValue json = queries.value();
        int count = 0;
        for (int at = json.start();
                count < MOST_QUERIES && (at = Bytes.indexOf(json.bytes(), at + 1, json.end(), '{')) >= 0; ) {
            count++;
        }
        return count;
    }

    @Override
    public boolean mayRunLong() {
        return true;
    }

    @Override
    public RoutesAnswer solve(Deadline deadline) {
        return solveOn(TaskThread.alone(deadline));
    }

    @Override
    public RoutesAnswer solveOn(TaskThread thread) {
        RoutesAnswer answer = new RoutesAnswer(ends.size(), job.format(), keepsWalks);
        Router router = job.newRouter();
        Router.Outcomes outcomes =
                (query, found, own) -> answer.set(query, job.summaryOf(found, ends.get(query), own), found.walk(), own);
        router.routes(ends, thread, outcomes);
        NearestRoute nearest = new NearestRoute(job.map(), router, thread);
        for (int query = 0; job.takesNearest() && query < ends.size(); query++) {
            if (NearestRoute.helps(answer.summary(query).reason())) {
                outcomes.set(query, nearest.find(ends.get(query)), thread);
                thread.check();
            }
        }
        return answer;
    }

    @Override
    public Optional<String> describe(RoutesAnswer answer) {
        return Optional.of(
                FieldReport.of(job.field()) + "; " + ends.size() + (ends.size() == 1 ? " query" : " queries"));
    }

    @Override
    public void judge(Submission submission, Supplier<RoutesAnswer> best) {
        new RoutesChecker(ends.size(), index -> new RouteChecker(job, ends.get(index))).judge(submission, best);
    }

    @Override
    public String draw(RoutesAnswer answer) {
        if (!keepsWalks) {
            throw Errors.invalid("path", "path is false, so there are no routes to draw");
        }
        return RoutePicture.draw(job.map().changedField(), ends.size(), answer::walk, answer::summary);
    }

    /** Holds no more than two spans for a query with one goal. */
    private static final class EndsList extends AbstractList<Ends> {
        private final List<Span> starts = new ArrayList<>();
        private final List<Span> goals = new ArrayList<>();
        private final Map<Integer, Ends> withSeveralGoals = new HashMap<>();

        @Override
        public boolean add(Ends query) {
            if (query.goals().size() > 1) {
                withSeveralGoals.put(size(), query);
            }
            starts.add(query.start());
            return goals.add(query.goal());
        }

        @Override
        public Ends get(int index) {
            Ends several = withSeveralGoals.get(index);
            return several != null ? several : new Ends(starts.get(index), List.of(goals.get(index)));
        }

        @Override
        public int size() {
            return starts.size();
        }
    }
}
