benchmark-no-habit = There is no habit called "{ $name }". Choose from { $habits }.
benchmark-looks-unusable = { $path } cannot be read or written. Delete it, or name another folder.
