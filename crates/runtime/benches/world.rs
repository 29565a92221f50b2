//! One 60 Hz tick of a world of fighters in combat, without and with their poses.

#[path = "../tests/it/brawl.rs"]
mod brawl;

use criterion::{Criterion, criterion_group, criterion_main};
use quillon_runtime::Pose;

fn world(criterion: &mut Criterion) {
    for count in [100, 1_000, 10_000] {
        let (mut brawl, mut pose) = (brawl::Brawl::new(count), Pose::default());
        (0..300).for_each(|_| brawl.tick());
        criterion.bench_function(&format!("advance/{count}"), |bencher| bencher.iter(|| brawl.tick()));
        criterion.bench_function(&format!("advance and pose/{count}"), |bencher| {
            bencher.iter(|| {
                brawl.tick();
                brawl.fighters.iter().filter(|&&id| brawl.world.pose(id, &mut pose)).count()
            });
        });
    }
}

criterion_group!(benches, world);
criterion_main!(benches);
