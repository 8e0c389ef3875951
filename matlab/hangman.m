function letter = hangman(words)
%HANGMAN The letter that makes the fewest misses, for MATLAB Cody problem 1184.
%   LETTER = HANGMAN(WORDS) takes the words still possible, with every guessed letter deleted
%   from them. The command `reprieve` must be on the path. Any failure raises an error.

  % The words go through a file, as a long list would pass the limit on a command's length.
  stem = tempname();
  files = strcat(stem, {'.in', '.out', '.err'});
  cleanup = onCleanup(@() remove(files));
  words = cellstr(words);
  write_text(files{1}, sprintf('%s\n', words{:}));
  [status, ~] = system(sprintf('reprieve guess <"%s" >"%s" 2>"%s"', files{:}));
  letter = strtrim(read_text(files{2}));
  if status ~= 0 || isempty(letter)
    error('reprieve:failed', 'reprieve guess failed with status %d: %s', ...
          status, strtrim(read_text(files{3})));
  end
end

function write_text(name, text)
  [file, message] = fopen(name, 'w');
  assert(file >= 0, 'cannot write %s: %s', name, message);
  bytes = unicode2native(text, 'UTF-8');
  written = fwrite(file, bytes);
  assert(fclose(file) == 0 && written == numel(bytes), 'cannot write %s', name);
end

function text = read_text(name)
  text = '';
  file = fopen(name, 'r');
  if file >= 0
    bytes = fread(file, [1, Inf], '*uint8');
    fclose(file);
    if ~isempty(bytes)
      text = native2unicode(bytes, 'UTF-8');
    end
  end
end

function remove(files)
  for name = files
    if exist(name{1}, 'file')
      delete(name{1});
    end
  end
end
