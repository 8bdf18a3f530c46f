package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.internal.problems.puzzle.Recipe;
import java.io.StringReader;
import java.util.List;
import java.util.SplittableRandom;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class WordSearchPictureTest {
    private static <A extends Answer> String draw(Task<A> task) {
        return task.draw(task.solve(Deadlines.NEVER));
    }

    private static String draw(Operation<?> operation, Job<?> job) {
        Task<?> task = Trials.validate(operation, Jobs.json(job));
        return draw(task);
    }

    private static Document parse(String svg) throws Exception {
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));
    }

    @Test
    void markupStaysText() throws Exception {
        Document picture = parse(draw(Jobs.PROBLEM.solve(), WordJob.of(List.of("<b> &", "]]> \0"), 0, 0, 1, 1)));
        assertThat(picture.getElementsByTagName("b").getLength()).isZero();
        assertThat(picture.getDocumentElement().getTextContent()).contains("<b>", "]]>&");
    }

    @Test
    void eachMatchIsAStroke() throws Exception {
        Document picture = parse(draw(Jobs.FIND, FindJob.of(Jobs.ROWS, List.of("apple", "pear", "goat"))));
        assertThat(picture.getElementsByTagName("path").getLength()).isEqualTo(2);
        assertThat(picture.getDocumentElement().getTextContent()).contains("pear", "2 of 3 words found");
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 1000})
    void staysSmallAndSaysWhatItLeavesOut(int side) {
        Recipe recipe = new Recipe(null, side, side, null, null, null, 12_000);
        String svg = draw(
                Jobs.FIND,
                Jobs.PROBLEM.generate(recipe, new SplittableRandom(1)).job());
        assertThat(svg.length()).isLessThan(2_000_000);
        assertThat(svg).contains("10000 of 12000 matches drawn");
    }
}
