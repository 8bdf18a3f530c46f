package dev.gridflux.load.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.Gridflux;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Route;
import dev.gridflux.api.Word;
import dev.gridflux.api.WordJob;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.work.Workload;
import dev.gridflux.load.work.WrongResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;

/** Jobs a second through the Java library: on a local solver, and on a remote one over each transport. */
record LibraryTable(ServerProcess server, List<Transport> transports, Duration round, int rounds, long seed) {
    private static final int MONOS_AT_ONCE = 256;

    /** Builds a job anew for each call, as a service would, and compares its answer with the textbook's. */
    private record Question<A>(Supplier<Job<A>> job, Predicate<A> isRight) {
        A verify(A answer) {
            if (!isRight.test(answer)) {
                throw new WrongResult("the library answered " + answer);
            }
            return answer;
        }
    }

    void print() {
        List<String> names = new ArrayList<>(List.of("Calls", "Local"));
        transports.forEach(transport -> names.add("Remote, " + Markdown.name(transport)));
        System.out.println(Markdown.head(names));
        List<Question<Word>> words = questions(Workload.WORDS, LibraryTable::word);
        List<Question<Route>> fields = questions(Workload.RANDOM20, LibraryTable::route);
        printRow("A stream of small word jobs", solver -> stream(solver, words));
        printRow("A `Mono` for each small word job, " + MONOS_AT_ONCE + " at once", solver -> monos(solver, words));
        printRow("A stream of fields, 20% blocked", solver -> stream(solver, fields));
    }

    private <A> List<Question<A>> questions(Workload workload, Function<BoundJob, Question<A>> question) {
        return workload.jobs(seed).stream()
                .map(job -> BoundJob.read(job.json()))
                .map(question)
                .toList();
    }

    private static Question<Word> word(BoundJob job) {
        List<String> grid = requireNonNull(job.grid());
        List<Integer> from = requireNonNull(job.from());
        List<Integer> to = requireNonNull(job.to());
        String text = job.toLetters().read(from, to);
        return new Question<>(
                () -> WordJob.of(grid, from.get(0), from.get(1), to.get(0), to.get(1)),
                word -> word.text().equals(text));
    }

    private static Question<Route> route(BoundJob job) {
        List<String> grid = requireNonNull(job.grid());
        List<String> moves = requireNonNullElse(job.moves(), List.of());
        int length = job.toSearch().shortestRoute().length;
        return new Question<>(
                () -> EscapeJob.of(grid).withMoves(moves), route -> route.path().size() == length);
    }

    private static <A> Flux<A> stream(JobSolver solver, List<Question<A>> questions) {
        Flux<Job<A>> jobs = Flux.fromIterable(questions)
                .repeat()
                .map(question -> question.job().get());
        return solver.solve(jobs)
                .index((index, result) ->
                        questions.get((int) (index % questions.size())).verify(result.answer()));
    }

    private static <A> Flux<A> monos(JobSolver solver, List<Question<A>> questions) {
        return Flux.fromIterable(questions)
                .repeat()
                .flatMap(question -> solver.solve(question.job().get()).map(question::verify), MONOS_AT_ONCE);
    }

    private void printRow(String title, Function<JobSolver, Flux<?>> calls) {
        List<String> cells = new ArrayList<>(List.of(title, rate(Gridflux.local(), calls)));
        transports.forEach(transport -> cells.add(rate(Gridflux.connect(server.address(transport)), calls)));
        System.out.println(Markdown.row(cells));
    }

    /** One subscription runs through the warm-up, which starts at the first answer, and all rounds. */
    private String rate(JobSolver solver, Function<JobSolver, Flux<?>> calls) {
        try (solver) {
            Duration warmUp = round.multipliedBy(3);
            Duration measured = round.multipliedBy(rounds);
            long answers = requireNonNull(calls.apply(solver)
                    .switchOnFirst((first, all) -> all.skip(warmUp).take(warmUp.plus(measured)))
                    .count()
                    .block());
            return Markdown.number(answers * 1000.0 / measured.toMillis());
        }
    }
}
