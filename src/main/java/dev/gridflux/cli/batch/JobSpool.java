package dev.gridflux.cli.batch;

import dev.gridflux.cli.input.InputJob;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Jobs that are set aside in a temporary file, since standard input cannot be read twice. Add all, then take them. */
final class JobSpool implements Closeable {
    private final SeekableByteChannel file;
    private final DataOutputStream out;
    private @Nullable DataInputStream in;
    private long count;

    JobSpool(Path folder) throws IOException {
        file = Files.newByteChannel(
                Files.createTempFile(folder, ".gridflux", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
    }

    void add(InputJob job) throws IOException {
        out.writeLong(job.index());
        out.writeLong(job.line());
        out.writeInt(job.bytes().length);
        out.write(job.bytes());
        count++;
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
        return new InputJob(in.readLong(), in.readLong(), in.readNBytes(in.readInt()));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
