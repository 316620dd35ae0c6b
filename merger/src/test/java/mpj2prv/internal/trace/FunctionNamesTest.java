package mpj2prv.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        main ; main
        solve._omp_fn.0 ; solve._omp_fn.0
        a::B::run [a::B::run(int, char const*) const] ; a::B::run
        LAMMPS_N..compute [LAMMPS_NS::Pair::compute(int, int)] ; LAMMPS_NS::Pair::compute
        void a::f<std::vector<int, std::allocator<int> > >(int (*)(int)) ; a::f
        std::vector<int> a::make<int>(long) ; a::make
        (anonymous namespace)::step(double) [clone .isra.0] ; (anonymous namespace)::step
        a::name[abi:cxx11]() ; a::name
        a::V::operator()(int) const ; a::V::operator()
        bool a::operator< <int>(a::V<int>, a::V<int>) ; a::operator<
        operator new[](unsigned long) ; operator new[]
        a::run()::{lambda(int)}::operator()(int) const ; a::run::{lambda}::operator()
        __heat_solver_MOD_time_step ; heat_solver::time_step
        __heat_MOD_step._omp_fn.1 ; heat::step._omp_fn.1
        heat_solver_mp_time_step_ ; heat_solver::time_step
        _QMheatPstep ; heat::step
        Setup (phase 2) ; Setup (phase 2)
        a::broken(int ; a::broken(int
        """)
    void aNameIsThatOfItsSource(String label, String name) {
        assertThat(FunctionNames.shortName(label)).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        a.c:5 [/my src/a.c:5, /home/me/app] ; /my src/a.c ; true
        a.c:5 [/src/a.c:5, /home/me/libmine.so.2] ; /src/a.c ; true
        a.c:5 [/src/a.c:5, /usr/local/bin/app] ; /src/a.c ; true
        5 (a.c, app) ; a.c ; true
        a.c:5 [./a.c:5, /usr/lib/x86_64-linux-gnu/libm.so.6] ; ./a.c ; false
        a.c:5 [/src/a.c:5, /home/me/petsc/lib/libpetsc.so.3.18] ; /src/a.c ; false
        a.c:5 [/src/a.c:5, /home/me/libmpitrace-5.1.2.so] ; /src/a.c ; false
        v.h:5 [/usr/include/c++/12/v.h:5, /home/me/app] ; /usr/include/c++/12/v.h ; false
        """)
    void aLineIsTheUsersOwnUnlessOthersWroteIt(String label, String file, boolean isOwn) {
        assertThat(SourceLine.of(label).map(line -> List.of(line.file(), line.number(), line.isOwn())))
                .contains(List.of(file, 5, isOwn));
        assertThat(SourceLine.of("lib.so+0x12 in f [??:0, /lib.so]")).isEmpty();
    }
}
