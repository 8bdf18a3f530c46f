package dev.gridflux.internal.formats.grid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers the distinct cell texts in order of first appearance. */
final class Symbols {
    static final String[] ASCII =
            IntStream.range(0, 128).mapToObj(Character::toString).toArray(String[]::new);

    private final char[] asciiPlusOne = new char[ASCII.length];
    private final Map<String, Integer> others = new HashMap<>();
    private final List<String> texts = new ArrayList<>(32);

    int numberOf(String text, int from, int to) {
        char first = text.charAt(from);
        return to - from == 1 && first < ASCII.length
                ? numberOfAscii(first)
                : others.computeIfAbsent(text.substring(from, to), this::add);
    }

    int numberOfAscii(int character) {
        if (asciiPlusOne[character] == 0) {
            asciiPlusOne[character] = (char) (add(ASCII[character]) + 1);
        }
        return asciiPlusOne[character] - 1;
    }

    private int add(String text) {
        texts.add(text);
        return texts.size() - 1;
    }

    String[] toArray() {
        return texts.toArray(new String[0]);
    }
}
