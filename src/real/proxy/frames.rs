//! Cuts a stream of AMQP 0-9-1 into commands. Each keeps its bytes, so that it is passed on exactly as it came.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use amq_protocol::frame::{
    AMQPFrame, FRAME_END_SIZE, FRAME_HEADER_SIZE, WriteContext, frame_len, gen_frame, parse_frame,
};
use amq_protocol::protocol::constants::{FRAME_BODY, FRAME_HEADER, FRAME_METHOD};
use amq_protocol::protocol::{AMQPClass, basic};
use memchr::memmem;

/// The most that is held of one direction of a connection. RabbitMQ's own limit on a message is 16 MiB by default.
pub const HELD_BYTES_MAX: usize = 64 << 20;
/// In a content header, it follows the class and the weight.
const BODY_SIZE_AT: usize = FRAME_HEADER_SIZE + 4;

/// A method with all its content, or any other frame.
#[derive(Clone, Debug, Default)]
pub struct Command {
    pub channel: u16,
    /// `None` for a heartbeat, and for what the codec does not know.
    pub method: Option<AMQPClass>,
    /// The first frame, and then those of the content.
    pub frames: Vec<Vec<u8>>,
    pub body: Vec<u8>,
}

pub fn encode(channel: u16, method: AMQPClass) -> io::Result<Vec<u8>> {
    let frame = AMQPFrame::Method(channel, method);
    Ok(gen_frame(&frame)(WriteContext::from(Vec::new())).map_err(io::Error::other)?.write)
}

impl Command {
    pub fn bytes(&self) -> Vec<u8> {
        self.frames.concat()
    }

    /// Whether its routing key, its properties or its body has this text.
    pub fn mentions(&self, text: &str) -> bool {
        let mut parts = self.frames.iter().take(2).chain([&self.body]);
        parts.any(|part| memmem::find(part, text.as_bytes()).is_some())
    }

    /// Keeps the content.
    pub fn replace_method(&mut self, method: AMQPClass) -> io::Result<()> {
        self.frames[0] = encode(self.channel, method.clone())?;
        self.method = Some(method);
        Ok(())
    }

    pub fn on_channel(mut self, channel: u16) -> Command {
        self.channel = channel;
        self.frames.iter_mut().for_each(|frame| frame[1..3].copy_from_slice(&channel.to_be_bytes()));
        self
    }

    fn has_content(&self) -> bool {
        use basic::AMQPMethod::{Deliver, GetOk, Publish, Return};
        matches!(self.method, Some(AMQPClass::Basic(Publish(_) | Return(_) | Deliver(_) | GetOk(_))))
    }
}

/// A command whose content has not all come.
struct Partial {
    command: Command,
    body_size: Option<u64>,
}

/// One direction of a connection.
#[derive(Default)]
pub struct Assembler {
    buffer: Vec<u8>,
    /// How much of the buffer has been taken.
    taken: usize,
    partials: BTreeMap<u16, Partial>,
    partial_bytes: usize,
}

fn malformed(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

impl Assembler {
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        self.buffer.extend_from_slice(bytes);
    }

    /// The next command that is complete. After an error, the connection is of no more use.
    pub fn pop(&mut self) -> io::Result<Option<Command>> {
        loop {
            let rest = &self.buffer[self.taken..];
            let Ok(length) = frame_len(rest) else { return Ok(None) };
            if length > (HELD_BYTES_MAX - self.partial_bytes) as u64 {
                return Err(malformed("this is not AMQP 0-9-1, or a message is too large"));
            }
            let Some(frame) = rest.get(..length as usize).map(<[u8]>::to_vec) else { return Ok(None) };
            self.taken += frame.len();
            if let Some(command) = self.take(frame)? {
                return Ok(Some(command));
            }
        }
    }

    fn take(&mut self, frame: Vec<u8>) -> io::Result<Option<Command>> {
        let (kind, channel) = (frame[0], u16::from_be_bytes([frame[1], frame[2]]));
        let Some(mut partial) = self.partials.remove(&channel) else {
            let method = match (kind == FRAME_METHOD).then(|| parse_frame(&frame[..])) {
                Some(Ok((_, AMQPFrame::Method(_, method)))) => Some(method),
                _ => None,
            };
            let command = Command { channel, method, frames: vec![frame], body: Vec::new() };
            if !command.has_content() {
                return Ok(Some(command));
            }
            self.partial_bytes += command.frames[0].len();
            self.partials.insert(channel, Partial { command, body_size: None });
            return Ok(None);
        };
        match (kind, partial.body_size) {
            // The properties are not parsed, as client libraries disagree on the types in a table.
            (FRAME_HEADER, None) => {
                let size = frame.get(BODY_SIZE_AT..).and_then(<[u8]>::first_chunk);
                partial.body_size =
                    Some(u64::from_be_bytes(*size.ok_or_else(|| malformed("a short header"))?));
            }
            (FRAME_BODY, Some(_)) => partial
                .command
                .body
                .extend_from_slice(&frame[FRAME_HEADER_SIZE..frame.len() - FRAME_END_SIZE]),
            _ => return Err(malformed("a frame in the middle of a message")),
        }
        self.partial_bytes += frame.len();
        partial.command.frames.push(frame);
        if Some(partial.command.body.len() as u64) < partial.body_size {
            self.partials.insert(channel, partial);
            return Ok(None);
        }
        self.partial_bytes -= partial.command.frames.iter().map(Vec::len).sum::<usize>();
        Ok(Some(partial.command))
    }
}
