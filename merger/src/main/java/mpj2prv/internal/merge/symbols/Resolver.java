package mpj2prv.internal.merge.symbols;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** Looks sites up with addr2line: one process for a whole batch of one module's addresses. */
public final class Resolver {
    /** Fits any system's limit on the length of a command, and still repays reading the debug information. */
    private static final int BATCH = 4_000;

    private static final Map<String, String> TOOLS =
            Map.of("binutils", "addr2line", "elfutils", "eu-addr2line", "llvm-tools", "llvm-addr2line");

    private final MergeJob job;
    private final Modules modules;

    public Resolver(MergeJob job, Modules modules) {
        this.job = job;
        this.modules = modules;
    }

    /** The sites must be sorted. */
    public Place[] resolve(List<Site> sites, Tally tally) {
        Place[] places = new Place[sites.size()];
        IntArrayList starts = new IntArrayList();
        for (int i = 0; i < places.length; i++) {
            places[i] = sites.get(i).named();
            if (i == 0
                    || i - starts.topInt() == BATCH
                    || !sites.get(i).module().equals(sites.get(i - 1).module())) {
                starts.add(i);
            }
        }
        starts.add(places.length);
        job.workers().forEach(starts.size() - 1, (worker, batch) -> {
            Tally own = new Tally();
            resolve(sites.subList(starts.getInt(batch), starts.getInt(batch + 1)), places, starts.getInt(batch), own);
            tally.addAll(own);
        });
        return places;
    }

    private void resolve(List<Site> batch, Place[] places, int first, Tally tally) {
        String module = batch.get(0).module();
        Optional<Elf> file = module.isEmpty() ? Optional.empty() : modules.find(module);
        String problem = ByteText.toFileName(module) + " was not found; name its copy with -e";
        if (module.isEmpty()) {
            problem =
                    "they lie in no recorded mapping; if the run was killed, and so left none, name the program with -e";
        } else if (file.isPresent()) {
            try {
                List<Place> found = lookUp(file.get(), batch);
                for (int i = 0; i < batch.size(); i++) {
                    places[first + i] = places[first + i].hasFunction() ? places[first + i] : found.get(i);
                }
                problem = whyUnnamed(file.get(), batch);
            } catch (IOException e) {
                problem = tool() + " failed on " + file.get().path() + " (" + Failure.reason(e)
                        + "); it is part of binutils";
            }
        }
        for (int i = 0; i < batch.size() && !problem.isEmpty(); i++) {
            if (!places[first + i].hasFunction() && !places[first + i].hasLine()) {
                tally.count(Anomaly.UNRESOLVED_ADDRESS, problem);
            }
        }
    }

    /** Empty where the user can do nothing about it: the system's libraries are stripped, and stubs have no names. */
    private String whyUnnamed(Elf file, List<Site> batch) throws IOException {
        for (Site site : batch) {
            if (site.linked() && !file.holdsCodeAt(site.offset())) {
                return "the run left no memory maps, without which only a program linked with -no-pie can be resolved";
            }
        }
        return modules.isProgram(batch.get(0).module()) && file.isStripped()
                ? file.path() + " is stripped; name a copy that has its symbols with -e"
                : "";
    }

    private String tool() {
        return TOOLS.getOrDefault(
                job.terminal().variable("LIBADDR2LINE_BACKEND").orElse(""), "addr2line");
    }

    private List<Place> lookUp(Elf file, List<Site> batch) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                tool(), "-a", "-f", "-C", "-e", file.path().toAbsolutePath().toString()));
        for (Site site : batch) {
            command.add("0x" + Long.toHexString(addressOf(site, file)));
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        // With this set, the tools would wait for servers that compute nodes cannot reach.
        builder.environment().remove("DEBUGINFOD_URLS");
        Process process = builder.start();
        process.getOutputStream().close();
        List<Place> places = new ArrayList<>();
        try (BufferedReader answer =
                new BufferedReader(new InputStreamReader(process.getInputStream(), ByteText.CHARSET))) {
            // Each answer starts with its address, so the extra lines of inlined code cannot shift later ones.
            for (String line; (line = answer.readLine()) != null; ) {
                if (line.startsWith("0x")) {
                    places.add(place(answer.readLine(), answer.readLine()));
                }
            }
        }
        if (places.size() != batch.size()) {
            throw new IOException("it answered for " + places.size() + " of " + batch.size() + " addresses");
        }
        for (int i = 0; i < places.size(); i++) {
            // Without debugging information addr2line gives the symbol before the address, however far away that ends.
            if (!places.get(i).hasLine() && !file.isInNamedFunction(addressOf(batch.get(i), file))) {
                places.set(i, Place.UNKNOWN);
            }
        }
        return places;
    }

    private static long addressOf(Site site, Elf file) {
        return site.linked() ? site.offset() : file.addressOf(site.offset());
    }

    /** {@code position} is {@code FILE:LINE}, perhaps followed by a column or a discriminator. */
    private static Place place(String function, String position) throws IOException {
        if (position == null) {
            throw new IOException("its answer ends early");
        }
        String name = function.split(" inlined at ", -1)[0];
        Matcher parts = Position.FORM.matcher(position);
        return parts.matches()
                ? new Place(name, parts.group(1), Integer.parseInt(parts.group(2)))
                : new Place(name, Place.UNKNOWN_NAME, 0);
    }

    /** Holds the pattern, so that runs without addresses do not pay for compiling it. */
    private static final class Position {
        static final Pattern FORM =
                Pattern.compile("(.*?):([1-9]\\d{0,8})(:\\d+| \\(discriminator \\d+\\))?", Pattern.DOTALL);
    }
}
