package mpj2prv.internal.edit.tools;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.os.Folders;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of the XML of paramedir's trace tools. Its methods read its children, and fail with the file's name. */
record XmlSection(Path file, Element element) {
    /** The section of that name under the root. */
    static XmlSection read(Path file, String name) {
        Folders.refuseSpecialFile(file);
        try (InputStream in = Files.newInputStream(file)) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            // A document type could make the parser read other files.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return new XmlSection(file, parser.parse(in).getDocumentElement())
                    .child(name)
                    .orElseThrow(() -> Failure.in(file, "it has no section <" + name + ">", "add one under <config>"));
        } catch (SAXParseException e) {
            throw Failure.atLine(file, e.getLineNumber(), "it is no valid XML: " + e.getMessage(), "correct it");
        } catch (SAXException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    private Stream<Node> nodes() {
        return IntStream.range(0, element.getChildNodes().getLength()).mapToObj(element.getChildNodes()::item);
    }

    private Stream<XmlSection> children() {
        return nodes().filter(Element.class::isInstance).map(node -> new XmlSection(file, (Element) node));
    }

    List<XmlSection> children(String name) {
        return children()
                .filter(child -> child.element.getTagName().equalsIgnoreCase(name))
                .toList();
    }

    Optional<XmlSection> child(String name) {
        List<XmlSection> all = children(name);
        if (all.size() > 1) {
            throw fault("has <" + name + "> more than once", "keep one");
        }
        return all.stream().findFirst();
    }

    /** An element that is not known might have changed the result, so it is refused. */
    XmlSection allowing(String... names) {
        children()
                .map(child -> child.element.getTagName())
                .filter(name -> !Strings.CI.equalsAny(name, names))
                .findFirst()
                .ifPresent(name -> {
                    throw fault("has <" + name + ">, which is not supported", "use only " + String.join(", ", names));
                });
        return this;
    }

    /** Without that of its children. */
    String text() {
        return nodes().filter(Text.class::isInstance)
                .map(Node::getNodeValue)
                .collect(Collectors.joining())
                .strip();
    }

    long number() {
        if (!text().matches("-?\\d{1,18}")) {
            throw unexpected("a whole number");
        }
        return Long.parseLong(text());
    }

    long number(String name, long otherwise) {
        return child(name).map(XmlSection::number).orElse(otherwise);
    }

    boolean flag(String name, boolean otherwise) {
        return child(name)
                .map(flag -> {
                    if (!flag.text().matches("[01]")) {
                        throw flag.unexpected("0 or 1");
                    }
                    return flag.text().equals("1");
                })
                .orElse(otherwise);
    }

    void addRangesTo(NumberRanges ranges) {
        for (String range : StringUtils.split(text(), ',')) {
            if (!ranges.add(range)) {
                throw unexpected("numbers or ranges, such as 1-24,31");
            }
        }
    }

    private Failure unexpected(String expected) {
        return fault("holds \"" + StringUtils.abbreviate(Terminal.printable(text()), 60) + "\"", "write " + expected);
    }

    Failure fault(String cause, String remedy) {
        return Failure.in(file, "<" + element.getTagName() + "> " + cause, remedy);
    }
}
