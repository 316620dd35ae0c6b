package mpj2prv.internal.runtime.ranks;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Predicate;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** Defines its own copy of the chosen classes, so that their statics are its own, and shares all others. */
final class IsolatingLoader extends ClassLoader {
    private final Predicate<String> isolated;

    IsolatingLoader(ClassLoader parent, Predicate<String> isolated) {
        super(parent);
        this.isolated = isolated;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!isolated.test(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> known = findLoadedClass(name);
            return known == null ? findClass(name) : known;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = MpjLink.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Calls the constructor of one argument of a class, as that loader has it. */
    static Object create(ClassLoader loader, String className, Object argument) {
        try {
            return loader.loadClass(className)
                    .getConstructor(argument.getClass())
                    .newInstance(argument);
        } catch (ReflectiveOperationException e) {
            throw new Failure("MPJ Express did not start: " + Objects.requireNonNullElse(e.getCause(), e));
        }
    }
}
