# From a checkout:  docker build -f config/Dockerfile -t gridflux .
# From the archive: add --build-arg JAR=lib/gridflux.jar
# The base needs only a Java of 17 or later on its PATH.
ARG BASE=eclipse-temurin:17-jre
FROM $BASE

ARG JAR=target/gridflux.jar
COPY --chmod=444 $JAR /gridflux.jar

# By number, so that Kubernetes can tell that it is not root.
USER 65532:65532
# The only folder that it writes to.
VOLUME /tmp
# Beyond loopback it refuses to start without GRIDFLUX_TOKEN or a token file.
ENV GRIDFLUX_HOST=0.0.0.0
EXPOSE 7070 7080

# With no shell round it, Java itself gets SIGTERM and drains. The memory beside the heap is for threads and buffers.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", "-jar", "/gridflux.jar"]
CMD ["serve"]
