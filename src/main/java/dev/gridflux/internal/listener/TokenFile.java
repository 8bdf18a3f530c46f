package dev.gridflux.internal.listener;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a name and a secret from each line. No message quotes a line, since any part of it may be a secret. */
final class TokenFile {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}._@:/+-]{1,64}");
    private static final Pattern SECRET = Pattern.compile("[!-~]{1,1024}");
    private static final Pattern BLANKS = Pattern.compile("\\h+");

    private TokenFile() {}

    /** The credentials by digest. A name may have several secrets, so that a client can change over. */
    static Map<String, Credential> parse(Path file, String text) {
        Map<String, Credential> credentials = new HashMap<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = BLANKS.splitAsStream(lines.get(i).replace("\uFEFF", ""))
                    .filter(word -> !word.isEmpty())
                    .toList();
            if (words.isEmpty() || words.get(0).startsWith("#")) {
                continue;
            }
            String where = "tokenFile " + file + ", line " + (i + 1) + ": ";
            Credential credential = read(words, where);
            Credential earlier = credentials.put(credential.digest(), credential);
            require(
                    earlier == null || earlier.equals(credential),
                    where + "another name has the same secret, or only one of the two is an operator");
        }
        return Map.copyOf(credentials);
    }

    private static Credential read(List<String> words, String where) {
        boolean operator = words.size() > 2 && words.get(2).equals("operator");
        int count = operator ? 3 : 2;
        require(
                words.size() == count
                        || (words.size() > count && words.get(count).startsWith("#")),
                where
                        + "expected a name and a secret, with a space between them, and at most the word operator after them");
        require(
                NAME.matcher(words.get(0)).matches(),
                where + "a name must be 1 to 64 letters, digits and ._@:/+- in UTF-8");
        require(
                SECRET.matcher(words.get(1)).matches(),
                where + "a secret must be 1 to 1024 printable ASCII characters");
        // Or "maps # revoked" would let in anyone who sends "#".
        require(!words.get(1).startsWith("#"), where + "a secret must not start with #, which begins a comment");
        return new Credential(words.get(0), Credential.digest(words.get(1)), operator);
    }

    private static void require(boolean valid, String message) {
        if (!valid) {
            throw new IllegalArgumentException(message);
        }
    }
}
