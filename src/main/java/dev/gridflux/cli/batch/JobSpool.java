package dev.gridflux.cli.batch;

import dev.gridflux.cli.input.InputJob;
import dev.gridflux.internal.wire.Line;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Jobs that are set aside in a temporary file, since standard input cannot be read twice. Add all, then take them. */
final class JobSpool implements Closeable {
    private final FileChannel file;
    private final DataOutputStream out;

    /** These are rare and hold little, and their errors would not survive the file. */
    private final Queue<InputJob> faulty = new ArrayDeque<>();

    private @Nullable DataInputStream in;
    private long count;

    JobSpool(Path beside) throws IOException {
        file = temporaryFile(beside);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
    }

    static FileChannel temporaryFile(Path beside) throws IOException {
        return FileChannel.open(
                Files.createTempFile(beside.toAbsolutePath().getParent(), ".gridflux", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    void add(InputJob job) throws IOException {
        count++;
        Line line = job.line();
        out.writeBoolean(line.refusal() != null);
        if (line.refusal() != null) {
            faulty.add(job);
            return;
        }
        out.writeLong(job.index());
        out.writeLong(line.number());
        out.writeInt(line.size());
        out.write(line.bytes(), line.start(), line.size());
    }

    /** The oldest job, or null if none is left. */
    @Nullable
    InputJob take() throws IOException {
        if (count == 0) {
            return null;
        }
        if (in == null) {
            out.flush();
            in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
        }
        count--;
        return in.readBoolean()
                ? faulty.remove()
                : new InputJob(in.readLong(), Line.of(in.readLong(), in.readNBytes(in.readInt())));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
