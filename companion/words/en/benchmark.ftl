benchmark-no-habit = There is no habit called "{ $name }". Choose from { $habits }.
benchmark-progress-unwritable = { $path } cannot be written. Name a file in a folder that exists.
benchmark-not-progress = { $path } is not a progress file of this benchmark.
