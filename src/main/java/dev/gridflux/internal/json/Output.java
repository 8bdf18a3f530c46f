package dev.gridflux.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A growing buffer of UTF-8, for JSON and for the text formats. Between {@link #openString} and {@link #closeString},
 * {@link #text} and {@link #newline} escape what they write, so one writer serves a text file and the {@code output}
 * member alike. Used by one thread at a time.
 */
public final class Output {
    /** Long lines are written in pieces of about this size, unless memory is tight. */
    public static final int PIECE_BYTES = 128 * 1024;

    private static final int SHORT_TEXT_LENGTH = 16;

    private final int pieceBytes;
    private byte[] bytes;
    private int size;
    private boolean inString;

    public Output() {
        this(256);
    }

    public Output(int capacityBytes) {
        this(capacityBytes, PIECE_BYTES);
    }

    public Output(int capacityBytes, int pieceBytes) {
        this.pieceBytes = pieceBytes;
        bytes = new byte[capacityBytes];
    }

    /** ASCII that needs no escaping, such as punctuation and member names. */
    @SuppressWarnings("deprecation") // The one copy from a String that needs no array of its own; exact for ASCII.
    public Output raw(String ascii) {
        ascii.getBytes(0, ascii.length(), reserve(ascii.length()), size);
        size += ascii.length();
        return this;
    }

    public Output raw(char ascii) {
        reserve(1)[size++] = (byte) ascii;
        return this;
    }

    /** The bytes that remain in a buffer, which is left as it is. */
    public Output raw(ByteBuffer utf8) {
        utf8.get(utf8.position(), reserve(utf8.remaining()), size, utf8.remaining());
        size += utf8.remaining();
        return this;
    }

    public Output raw(byte[] utf8) {
        return raw(utf8, 0, utf8.length);
    }

    public Output raw(byte[] utf8, int from, int to) {
        System.arraycopy(utf8, from, reserve(to - from), size, to - from);
        size += to - from;
        return this;
    }

    public Output number(long value) {
        if (value < 0 || value > Integer.MAX_VALUE) {
            return raw(Long.toString(value));
        }
        int digits = 1;
        for (long bound = 10; value >= bound; bound *= 10) {
            digits++;
        }
        reserve(digits);
        for (int rest = (int) value, at = size + digits - 1; at >= size; rest /= 10) {
            bytes[at--] = (byte) ('0' + rest % 10);
        }
        size += digits;
        return this;
    }

    public Output bool(boolean value) {
        return raw(value ? "true" : "false");
    }

    /** Any text as a JSON string, with its quotes. */
    public Output string(String text) {
        return openString().text(text).closeString();
    }

    /** Any text: as it is, or escaped if a string is open. */
    public Output text(String text) {
        if (isShortAndPlain(text)) {
            return raw(text);
        }
        byte[] utf8 = text.getBytes(UTF_8);
        // Encoding turns half a surrogate pair into '?', so text with one takes the careful way too.
        if (!inString
                || (Bytes.skipPlain(utf8, 0, utf8.length) == utf8.length
                        && Bytes.indexOf(utf8, 0, utf8.length, '?') < 0)) {
            return raw(utf8);
        }
        int plainFrom = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            int next = at + Character.charCount(c);
            if (c < ' '
                    || c == '"'
                    || c == '\\'
                    || isLineSeparator(c)
                    || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                raw(text.substring(plainFrom, at).getBytes(UTF_8)).raw(escaped((char) c));
                plainFrom = next;
            }
            at = next;
        }
        return raw(text.substring(plainFrom).getBytes(UTF_8));
    }

    /** Most text is a name or a word, which takes less time to look through than to encode. */
    private static boolean isShortAndPlain(String text) {
        boolean plain = text.length() <= SHORT_TEXT_LENGTH;
        for (int at = 0; plain && at < text.length(); at++) {
            char c = text.charAt(at);
            plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
        }
        return plain;
    }

    /** JSON allows these in a string, but some readers of lines, such as Python's, end a line at them. */
    public static boolean isLineSeparator(int c) {
        return c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    /** Whole characters of JSON that was written elsewhere, with nothing left in them that could end a line. */
    public static byte[] onOneLine(byte[] json) {
        int plain = 0;
        while (plain < json.length && json[plain] >= ' ') {
            plain++;
        }
        if (plain == json.length) {
            return json;
        }
        StringBuilder line = new StringBuilder(json.length);
        for (char c : new String(json, UTF_8).toCharArray()) {
            if (isLineSeparator(c)) {
                line.append(escaped(c));
            } else {
                line.append(c == '\n' || c == '\r' ? ' ' : c);
            }
        }
        return line.toString().getBytes(UTF_8);
    }

    private static String escaped(char c) {
        return switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            default -> "\\u" + HexFormat.of().toHexDigits(c);
        };
    }

    /** A line break in text: escaped if a string is open. */
    public Output newline() {
        return inString ? raw('\\').raw('n') : raw('\n');
    }

    public Output openString() {
        inString = true;
        return raw('"');
    }

    public Output closeString() {
        inString = false;
        return raw('"');
    }

    public boolean isInString() {
        return inString;
    }

    /** Whether a {@link PieceWriter} should pause. */
    public boolean isFull() {
        return size >= pieceBytes;
    }

    public int size() {
        return size;
    }

    /** For inner loops: the buffer, with room for {@code more} bytes at {@link #size}. Follow with {@link #setSize}. */
    public byte[] reserve(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
        }
        return bytes;
    }

    public void setSize(int newSize) {
        size = newSize;
    }

    /** Drops what was written after this size, at which no string was open. */
    public void rollBack(int earlierSize) {
        size = earlierSize;
        inString = false;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Removes and returns what was written. An open string stays open. */
    public byte[] take() {
        byte[] piece = toByteArray();
        size = 0;
        return piece;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
