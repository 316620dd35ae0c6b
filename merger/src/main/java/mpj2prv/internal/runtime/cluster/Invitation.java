package mpj2prv.internal.runtime.cluster;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Machine;

/** Where rank 0 listens, and the secret by which it and the other ranks know each other. */
public record Invitation(String token, int port, List<String> addresses) {
    private static final String INTERFACE_VARIABLE = "MPJ2PRV_INTERFACE";
    private static final SecureRandom RANDOM = new SecureRandom();

    public static String newToken() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** This machine's addresses in the order to try them: IPv4 before IPv6, and loopback last. */
    static List<String> ownAddresses(Terminal terminal) throws IOException {
        Optional<String> wanted = terminal.variable(INTERFACE_VARIABLE);
        List<String> addresses = NetworkInterface.networkInterfaces()
                .filter(card -> wanted.isEmpty() || card.getName().equals(wanted.get()))
                .flatMap(NetworkInterface::inetAddresses)
                .filter(address -> !address.isLinkLocalAddress())
                .sorted(Comparator.comparing(InetAddress::isLoopbackAddress)
                        .thenComparing(address -> address instanceof Inet6Address))
                .map(Invitation::textOf)
                .toList();
        if (addresses.isEmpty()) {
            throw new Failure(Machine.name() + " has no network address"
                    + wanted.map(name -> " on " + INTERFACE_VARIABLE + "=" + name)
                            .orElse(""));
        }
        return addresses;
    }

    /** Without the name of the card, which means nothing on another machine. */
    static String textOf(InetAddress address) {
        return address.getHostAddress().split("%", -1)[0];
    }

    static Invitation parse(String line) {
        List<String> words = List.of(line.strip().split(" "));
        return new Invitation(words.get(0), Integer.parseInt(words.get(1)), words.subList(2, words.size()));
    }

    String line() {
        return token + " " + port + " " + String.join(" ", addresses) + "\n";
    }
}
