package dev.gridflux.internal.problems.wordsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Decorated;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedPuzzleTest {
    private static final String PACKED = "BIGCATX/OWLQZJD/XQHENZO/ZJXQJXG";
    private static final String CLEAN = "owl 0 2 2 2\nBig cat 0 3 5 3\ndog 6 2 6 0\nyak -\n";

    private static String expand(String layout) {
        return layout.replace("@", PACKED)
                .replace("%", PACKED.replaceAll("(\\w)", "$1 "))
                .replace('/', '\n');
    }

    private static String find(String layout) {
        return Jobs.text(FindJob.ofText(expand(layout)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@//owl/Big cat/dog/yak",
                "@/owl/Big cat/dog/yak/",
                "owl, Big cat, dog, yak,/@",
                "Pets/=======/@/-------/owl/Big cat/dog yak",
                "Our pets//owl/Big cat/dog/yak//@",
                "Pets/----/4 7/owl/Big cat/dog/yak/%",
                "My word search//owl/Big cat/dog/yak/-----/%",
                "Animals/7x4/@//Words: owl; Big cat; dog; yak",
                "Animals/% /Word list:/1. owl/2. Big cat/3. dog/4. yak",
                "P E T S//%//Find these:/- owl/- Big cat/- dog/- yak",
                "%//owl    Big cat/dog\tyak",
                "Owl//%//\"owl\",\"Big cat\",dog,yak",
                "BIGCATX//OWLQZJD//XQHENZO//ZJXQJXG///owl//Big cat//dog//yak",
                "@/[Words]/owl/Big cat/dog/yak",
                "%//Find these 4 words (any direction): owl, Big cat, dog, yak",
                "%//**Words:** owl; Big cat; dog; yak",
                "# Pets//%//## Words/- owl/- Big cat/- dog/- yak",
                "%//| owl | Big cat |/| dog | yak |",
                "%//['owl', 'Big cat', 'dog', 'yak']",
                "%//Words can go NE, E, SE, and S./owl/Big cat/dog/yak",
                "owl/Big cat/dog/yak//@//Words may appear forwards, backwards, up or down.",
                "Pets/Find the following words in the puzzle./Words are hidden \u2192 and \u2193.//@//owl/Big cat/dog/yak",
                "@//Words run in any direction: up, down or across. Find: owl, Big cat, dog, yak",
                "%/As palavras estão na horizontal, vertical e diagonal./owl/Big cat/dog/yak",
                "%//owl, Big cat, dog, yak//Answer Key: OWL E (1, 2), BIGCAT E (1, 1)",
                "owl/Big cat/dog/yak//%//Solution/========/%",
                "@//owl/Big cat/dog/yak//Answers:/1. owl: row 2/2. dog: column 7",
                "@//owl/Big cat/dog/yak//Solution:/BIGCAT./OWL...D/......O/......G",
                "%//Answers:/1. owl/2. Big cat/3. dog/4. yak",
                "%//owl, Big cat, dog, yak//Answer key/owl: row 2, column 1, east/DOG G2-G4",
                "Pets//%//Pets: 1. owl, 2. Big cat,/dog, yak",
                "owl/Big cat/dog/yak//@//Solution:/@",
                "Find: owl  Big cat  dog  yak//4 7/@//www.example.com",
                "Pets/====/Find the words below./owl/Big cat/dog/yak//@",
                "4/owl/Big cat/dog/yak/4/7/@",
                "4/owl/Big cat/dog/yak/4 7/%",
                "4/owl/Big cat/dog/yak//@",
                "4/7/@/4/owl/Big cat/dog/yak"
            })
    void readsLikeTheCleanFile(String layout) {
        assertThat(find(layout)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"@", "%/", "Pets/====/@", "Pets/-------/@", "4 7/%", "PETS//@", "%//hen/cow"})
    void takesTheListFromAnotherText(String layout) {
        FindJob job = WordSearchProblem.findJob(expand(layout), "\ufeffowl\r\nBig cat\r\ndog yak");
        assertThat(Jobs.text(job)).isEqualTo(CLEAN);
    }

    @Test
    void splitsTextThatTheGridDoesNotHoldWhole() {
        assertThat(find("@//Big dog")).isEqualTo("Big 0 3 2 3\ndog 6 2 6 0\n");
    }

    @Test
    void anEntryBetweenCommasIsWhole() {
        assertThat(find("@//cat, snowy owl")).isEqualTo("cat 3 3 5 3\nsnowy owl -\n");
        assertThat(find("@//yak; cat;/snowy owl")).isEqualTo("yak -\ncat 3 3 5 3\nsnowy owl -\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key/solution/answers/owl",
                "words, up, down, owl",
                "line vertical diagonal arc owl",
                "words/yak/answers/hen/owl/end"
            })
    void entriesThatLookLikeRemarksStay(String list) {
        assertThat(find("%//" + list).lines().map(line -> line.replaceAll(" [-0-9 ]+$", "")))
                .containsExactly(list.split(",? |/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            Pets//owl/dog//@             ! Pets,owl,dog
            %//Word list - owl, yak      ! Word list,owl,yak
            %//hen/owl cat dog yak.      ! hen,owl,cat,dog,yak.
            %//owl/Is it a yak?/dog/hen  ! owl,Is it a yak?,dog,hen
            %//Who Framed Roger Rabbit?/owl/dog/Is it a yak? ! Who Framed Roger Rabbit?,owl,dog,Is it a yak?
            %//owl/---/dog/---/yak       ! owl,dog,yak
            %//owl dog yak/-----/hen     ! owl,dog,yak,hen
            %//owl: bufo/dog: cane       ! owl,bufo,dog,cane
            %//owl/dog//a yak or two     ! owl,dog,a yak or two
            yak emu//owl dog//%          ! yak,emu,owl,dog
            %//- [ ] owl/- [x] dog       ! owl,dog
            %//owl/yak.com               ! owl,yak.com
            """)
    void whatCouldBeAnEntryIsOne(String layout, String entries) {
        assertThat(find(layout).lines().map(line -> line.replaceAll(" [-0-9 ]+$", "")))
                .containsExactly(entries.split(",", -1));
    }

    @Test
    void anyListIsReadAsItselfUnderEveryDecoration() {
        SplittableRandom random = new SplittableRandom(8);
        List<String> vocabulary =
                new ArrayList<>(List.of(("key answer answers solution words word list find end fin size puzzle search"
                                + " hidden below left up vertical diagonal page grid row made with by 1984 42 101 r2d2")
                        .split(" ", -1)));
        for (int trial = 0; trial < 150; trial++) {
            Collections.shuffle(vocabulary, new Random(random.nextLong()));
            List<String> words = vocabulary.subList(0, random.nextInt(2, 8));
            List<List<String>> rows = Stream.of(words.get(0), "", words.get(1), "")
                    .map(word -> (word.toUpperCase(Locale.ROOT) + "QZXJVQZXJVQZ")
                            .chars()
                            .limit(12)
                            .mapToObj(Character::toString)
                            .toList())
                    .toList();
            String expected = Jobs.text(
                    FindJob.of(rows.stream().map(row -> String.join("", row)).toList(), words));
            String list = String.join(random.nextBoolean() ? "\n" : ", ", words) + "\n";
            String spaced = Decorated.plainForms(rows).get(1);
            for (String grid : Decorated.plainForms(rows)) {
                for (String text : List.of(
                        grid + "\n" + list,
                        list + "\n" + grid,
                        words.get(0) + " and " + words.get(1) + "\n\n" + grid + "\n" + list)) {
                    assertThat(Jobs.text(FindJob.ofText(text))).as(text).isEqualTo(expected);
                }
            }
            // Beside digits, a side that counts is cells.
            Stream<String> roundTheGrid = Stream.concat(
                            Decorated.decoratedForms(rows).stream(),
                            Decorated.labelledForms(rows).stream().filter(grid -> !spaced.matches("(?s).*\\d.*")))
                    .map(grid -> grid + "\n" + list);
            Stream<String> roundTheList = Stream.of(
                            "Words:\n" + list,
                            "Words\n-----\n" + list,
                            "Words can go E and S.\n" + list,
                            list.replaceAll("(?m)^(?=.)", "- "),
                            list + "\nPrinted at www.example.com\n",
                            list + "\nAnswer key\n" + spaced.replace('Q', '.'))
                    .map(decorated -> spaced + "\n" + decorated);
            Stream.concat(roundTheGrid, roundTheList)
                    .forEach(text ->
                            Decorated.assertSameOrRefused(text, () -> Jobs.text(FindJob.ofText(text)), expected));
        }
    }

    @Test
    void readGivesWhateverTheTextHolds() {
        String grid = "{\"grid\":[[\"C\",\"A\",\"T\"],[\"O\",\"W\",\"L\"]]";
        assertThat(read("CAT/OWL")).isEqualTo(grid + "}");
        assertThat(read("C A T/O W L//cat owl")).isEqualTo(grid + ",\"words\":[\"cat\",\"owl\"]}");
        assertThat(read("yak, big hen/C A T/O W L")).isEqualTo(grid + ",\"words\":[\"yak\",\"big hen\"]}");
        assertThat(read("1 2 3 4/5 6 7 8//1234/5678/901")).endsWith("\"8\"]],\"words\":[\"1234\",\"5678\",\"901\"]}");
        assertThat(read("C A T/O W L/0 1 2 1")).isEqualTo(grid + ",\"from\":[0,1],\"to\":[2,1]}");
        assertThat(Trials.json(Trials.solve(Jobs.READ, "{\"grid\":[\"CAT\",\"OWL\"],\"words\":\"1. cat\\n2. yak\"}")))
                .isEqualTo(grid + ",\"words\":[\"cat\",\"yak\"]}");
        assertThatThrownBy(() -> read("C A T S/O W L X/0 1 9 1")).hasMessageContaining("outside");
    }

    private static String read(String layout) {
        return Trials.json(Trials.solve(Jobs.READ, "{\"input\":" + Trials.quoted(expand(layout)) + "}"));
    }

    @Test
    void aTitleAsWideAsTheGridIsNoRow() {
        FindJob job = WordSearchProblem.findJob(expand("Animals/-------/@"), "animals owl")
                .withOriginTopLeft();
        assertThat(Jobs.text(job)).isEqualTo("animals -\nowl 0 1 2 1\n");
    }

    @Test
    void shortKoreanWordsAreNoGrid() {
        assertThat(find("사과배/포도감/수박귤//사과 배/포도 감")).isEqualTo("사과 배 0 2 2 2\n포도 감 0 1 2 1\n");
    }

    @Test
    void aNumberHeadsTheListOnlyIfItCountsIt() {
        assertThat(find("%//1/owl")).isEqualTo("owl 0 2 2 2\n");
        assertThat(find("%//1984/owl")).isEqualTo("1984 -\nowl 0 2 2 2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"4/cat/owl/cow/dog/3/4/", "4/cat/owl/cow/dog/4 3/", "cat/owl/cow/dog/3 4/"})
    void theSizeIsOfTheBlockBelowIt(String above) {
        assertThat(find(above + "CATS/OWLX/WZQY")).isEqualTo("cat 0 2 2 2\nowl 0 1 2 1\ncow 0 2 0 0\ndog -\n");
    }

    @Test
    void tellsFillerRowsFromRules() {
        assertThat(find("CAT-/----/-OWL/----//cat")).isEqualTo("cat 0 3 2 3\n");
        assertThat(find("C A T -/- O W L/- - - -//cat")).isEqualTo("cat 0 2 2 2\n");
        assertThat(find("CATS/XOWL/----/cat")).isEqualTo("cat 0 1 2 1\n");
    }

    @Test
    void tellsRowsFromWordsOfTheSameLength() {
        assertThat(find("CAT/OXO/WXP/cat/cow")).isEqualTo("cat 0 2 2 2\ncow 0 2 0 0\n");
        assertThat(find("3 3/CAT/OXO/WXP/CAT/COW")).isEqualTo("CAT 0 2 2 2\nCOW 0 2 0 0\n");
        assertThat(find("CAT/OXO/WXP//CAT/COW/TOP/YAK")).isEqualTo("CAT 0 2 2 2\nCOW 0 2 0 0\nTOP 2 2 2 0\nYAK -\n");
        assertThat(find("CATS/OXOX//WXPX/XXXX//cow")).isEqualTo("cow 0 3 0 1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @                                   | no word list
            Pets/@                              | line 1 'Pets' can be read in two ways
            @/[words]/---                       | the word list is empty
            owl, dog/%/Good luck!               | as a title or as words
            CAT/OWL/DOG/HEN/YAK//owl/dog/hen    | the grid may start at
            owl dog/4 7/%//Enjoy                | as a title or as words
            yak/emu//%//Enjoy                   | as a title or as words
            C A T   cat/O W L   owl//dog        | a word beside it
            5 7/@//owl                          | line 1 '5 7' gives the size
            @/XQZJXQ//owl                       | row 5 of the grid, with 6 cells in place of 7
            XQZJXQ/@//owl                       | row 1 of the grid, with 6 cells
            @/XQZ/QQQQQQQ/JJJJJJJ//owl          | row 5 of the grid
            %/X Q Z//owl                        | row 5 has 3 cells
            @/XTACGIB/OWL                       | as a row or as a word
            @//QQQQQQQ/JJJJJJJ//OWL             | row 5 of the grid
            Pets/-------/BIG-CAT/OWLQZJD//owl   | a row of filler cells or as a rule
            CATS/DOGS/OWLS/HENS/cat//QQQ/JJJ/XXX//owl | the grid may start at line 1
            some words/and more words           | no grid
            """)
    void namesWhatIsAmbiguousOrWrong(String layout, String message) {
        assertThatThrownBy(() -> find(layout)).isInstanceOf(JobException.class).hasMessageContaining(message);
    }

    @Test
    void everyWayOfSavingGivesTheCleanResultOrARefusal() {
        SplittableRandom random = new SplittableRandom(5);
        int refused = 0;
        int trials = 1500;
        for (int trial = 0; trial < trials; trial++) {
            SavedForms form = new SavedForms(random);
            String text = form.save(form.rows());
            String found;
            try {
                found = Jobs.text(FindJob.ofText(text));
            } catch (JobException refusal) {
                assertThat(form.isSeparated())
                        .as("%s%n%s", text, refusal.getMessage())
                        .isFalse();
                refused++;
                continue;
            }
            assertThat(found).as(text).isEqualTo(Jobs.text(FindJob.of(form.rows(), form.words())));
        }
        assertThat(refused).isLessThan(trials / 20);
    }

    @Test
    void aRaggedRowInsideTheGridIsAlwaysRefused() {
        SplittableRandom random = new SplittableRandom(6);
        for (int trial = 0; trial < 500; trial++) {
            SavedForms form = new SavedForms(random);
            List<String> rows = new ArrayList<>(form.rows());
            int row = random.nextInt(1, rows.size() - 1);
            rows.set(row, rows.get(row).substring(rows.get(row).indexOf(' ') + 1));
            String text = form.save(rows);
            assertThatThrownBy(() -> Jobs.text(FindJob.ofText(text)), "%s", text)
                    .isInstanceOf(JobException.class);
        }
    }

    @Test
    void noTextCausesAnythingButARefusal() {
        SplittableRandom random = new SplittableRandom(7);
        List<String> pieces = List.of(
                "\n", "\n", "\n", "\r\n", "\n\n", " ", ",", "\t", "AB", "ABC", "abc", "A B", "---", "-", "2", "3 3",
                "0 0", ":", "\u0301", "\ud83d", "😀", "\"", "1.", "[words]", "words");
        int answered = 0;
        for (int trial = 0; trial < 8000; trial++) {
            String text = random.ints(random.nextInt(25), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            answered += answers(Jobs.FIND, text) + answers(Jobs.PROBLEM.solve(), text + "\n0 0 0 0");
        }
        assertThat(answered).isGreaterThan(400);
    }

    private static int answers(Operation<?> operation, String text) {
        try {
            JsonValue.parse(Trials.json(Trials.solve(operation, "{\"input\":" + Trials.quoted(text) + "}")));
            return 1;
        } catch (JobException refusal) {
            return 0;
        }
    }
}
